// The terms of purchase that each supplier has agreed to.
#include "demo/tools/arguments.hpp"
#include "demo/tools/company.hpp"

namespace demo {
namespace {

struct Party {
  std::string name;
  Count payment_days = 0;
  Currency currency{};
  // Absent until the terms are first revised.
  std::optional<std::string> terms;

  auto columns() { return std::tie(name, payment_days, currency, terms); }
};

Party find_party(Transaction& db, const std::string& code) {
  const auto party = db.find<Party>(
      "SELECT name, payment_days, currency, terms FROM suppliers WHERE code = ?", code);
  if (!party) refuse("There is no supplier {}.", code);
  return *party;
}

// The clauses that the company has reworded.
struct Edition {
  std::string_view delay;
  std::string_view warranty;
  std::string_view prices;
};

constexpr Edition original{.delay = "A delay is reported as soon as it is known.",
                           .warranty = "Goods are warranted for 12 months from delivery.",
                           .prices = "Prices may change with 30 days' notice."};
constexpr Edition standard{.delay =
                               "A delay is reported within 2 working days.\n"
                               "Each week of delay costs 0.5% of the order, up to 5%.",
                           .warranty = "Goods are warranted for 24 months from delivery.",
                           .prices = "Prices may change once a year, with 90 days' notice."};

std::string terms_in(const Edition& edition, const Party& party) {
  return fmt::format(R"(Terms of purchase: {}

1. Delivery
Goods are delivered to the plant on the order, by its due date.
{}

2. Quality
Each delivery comes with its inspection report.
{}

3. Payment
Invoices are paid in {}, {} days after the goods are received.
{})",
                     party.name, edition.delay, edition.warranty, name_of(party.currency),
                     party.payment_days, edition.prices);
}

struct TermsKey {
  std::string code;
};

void describe(vitrine::Fields<TermsKey>& fields) {
  fields.add("code", &TermsKey::code, supplier_code());
}

struct Revision {
  std::string code;
  std::string name;
  std::string current;
  std::string proposed;
};

void describe(vitrine::Fields<Revision>& fields) {
  fields.add("code", &Revision::code, {.title = "Supplier code"});
  fields.add("name", &Revision::name, {.title = "Supplier"});
  fields.add("current", &Revision::current, {.title = "Current terms"});
  fields.add("proposed", &Revision::proposed, {.title = "Proposed terms"});
}

Revision propose_supplier_terms(Transaction& db, const TermsKey& in) {
  const Party party = find_party(db, in.code);
  return {in.code, party.name, party.terms.value_or(terms_in(original, party)),
          terms_in(standard, party)};
}

struct Terms : TermsKey {
  std::string terms;
};

void describe(vitrine::Fields<Terms>& fields) {
  fields.add("code", &Terms::code, supplier_code());
  fields.add("terms", &Terms::terms,
             {.description = "The whole text.", .min_length = 1, .max_length = 20'000});
}

Terms set_supplier_terms(Transaction& db, const Terms& in) {
  find_party(db, in.code);
  db.execute("UPDATE suppliers SET terms = ? WHERE code = ?", in.terms, in.code);
  return in;
}

}  // namespace

void add_terms_tools(Company& company) {
  company.tool({.name = "propose_supplier_terms",
                .title = "Revise a supplier's terms",
                .description = "Compare a supplier's terms of purchase with the company's standard "
                               "wording. Nothing changes until set_supplier_terms.",
                .read_only = true},
               propose_supplier_terms);
  company.tool({.name = "set_supplier_terms",
                .title = "Set a supplier's terms",
                .description = "Replace the text of a supplier's terms of purchase.",
                .destructive = false,
                .idempotent = true},
               set_supplier_terms);
}

}  // namespace demo
