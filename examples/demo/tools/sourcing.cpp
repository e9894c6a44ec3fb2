#include "demo/tools/sourcing.hpp"

#include "demo/tools/arguments.hpp"

namespace demo {
namespace {

// The schemas bound a price in won. A bound in dollars of like worth keeps every sum in range.
constexpr Count max_cents = 10'000'000;

Count minor_units(const Decimal& price, Currency currency, std::string_view field) {
  const bool dollars = currency == Currency::usd;
  const auto exact = price.with_scale(decimals_of(currency));
  if (!exact) {
    refuse("{}: a price in {} has {} decimals.", field, name_of(currency),
           dollars ? "at most two" : "no");
  }
  if (dollars && exact->units() > max_cents) {
    refuse("{}: a price in USD is at most {}.", field, max_cents / 100);
  }
  return exact->units();
}

}  // namespace

Source find_source(Transaction& db, const std::string& code) {
  const auto supplier = db.find<Source>(
      "SELECT code, name, category, currency, status FROM suppliers WHERE code = ?", code);
  if (!supplier) refuse("supplier: there is no supplier {}.", code);
  if (supplier->status == SupplierStatus::on_hold) {
    refuse("supplier: {} ({}) is on hold, and takes no orders.", supplier->name, code);
  }
  return *supplier;
}

Purchasable find_material(Transaction& db, const std::string& code, std::string_view field) {
  const auto material = db.find<Purchasable>(R"(
    SELECT m.code, m.category, m.supplier, m.price, v.currency
    FROM materials m JOIN suppliers v ON v.code = m.supplier WHERE m.code = ?)",
                                             code);
  if (!material) refuse("{}: there is no material {}.", field, code);
  return *material;
}

Count agreed_price(const Purchasable& material, const Source& supplier,
                   const std::optional<Decimal>& given, std::string_view field) {
  if (material.category != supplier.category) {
    refuse("{} ({}) sells {}, but material {} is in {}. Its usual supplier is {}.", supplier.name,
           supplier.code, name_of(supplier.category), material.code, name_of(material.category),
           material.supplier);
  }
  if (given) return minor_units(*given, supplier.currency, field);
  if (material.currency != supplier.currency) {
    refuse("{}: give a price in {}, since the list price of material {} is in {}.", field,
           name_of(supplier.currency), material.code, name_of(material.currency));
  }
  return material.price;
}

}  // namespace demo
