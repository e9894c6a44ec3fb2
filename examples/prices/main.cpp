// Confirm before writing: a read proposes new prices, and a write applies those that were ticked.
#include <mutex>
#include <vitrine/server.hpp>

namespace {

using Cents = std::map<std::string, std::int64_t>;  // By item.

struct Raise {
  int percent = 0;
};
void describe(vitrine::Fields<Raise>& fields) {
  fields.add("percent", &Raise::percent, {.minimum = -50, .maximum = 50});
}

struct Change {
  std::string item;
  vitrine::Decimal price;
  vitrine::Decimal new_price;
};
void describe(vitrine::Fields<Change>& fields) {
  fields.add("item", &Change::item);
  fields.add("price", &Change::price);
  fields.add("new_price", &Change::new_price);
}

struct Proposal {
  std::string draft;
  std::vector<Change> changes;
};
void describe(vitrine::Fields<Proposal>& fields) {
  fields.add("draft", &Proposal::draft);
  fields.add("changes", &Proposal::changes);
}

struct Accepted {
  std::string draft;
  std::vector<std::string> items;
};
void describe(vitrine::Fields<Accepted>& fields) {
  fields.add("draft", &Accepted::draft, {.description = "From propose_prices"});
  fields.add("items", &Accepted::items, {.min_items = 1});
}

class Shop {
 public:
  Proposal propose(const Raise& raise) {
    const std::scoped_lock lock(mutex_);
    Draft draft{.before = prices_};
    std::vector<Change> changes;
    for (const auto& [item, cents] : prices_) {
      draft.after[item] = ((cents * (100 + raise.percent)) + 50) / 100;
      changes.push_back({item, {cents, 2}, {draft.after[item], 2}});
    }
    return {drafts_.put(draft), changes};
  }

  std::string apply(const Accepted& in, vitrine::Context& context) {
    const Draft draft = drafts_.get(in.draft);
    const std::string changes = summary(draft, in.items);
    // With no screen to tick on, the user is asked. The handler then runs again from its start.
    if (!context.shows_apps() && !context.confirm("apply", "Set these prices?" + changes)) {
      return "The user declined. Nothing was changed.";
    }

    const std::scoped_lock lock(mutex_);
    if (prices_ != draft.before) throw vitrine::tool_error("Prices have changed. Propose again.");
    drafts_.take(in.draft);
    for (const std::string& item : in.items) prices_[item] = draft.after.at(item);
    return "The new prices:" + changes;
  }

 private:
  struct Draft {
    Cents before{};
    Cents after{};
  };

  static std::string summary(const Draft& draft, const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) {
      if (!draft.after.contains(item)) throw vitrine::tool_error("The draft has no " + item + ".");
      text += "\n" + item + ": " + vitrine::Decimal(draft.after.at(item), 2).text();
    }
    return text;
  }

  std::mutex mutex_;
  Cents prices_{{"Coffee", 350}, {"Scone", 280}, {"Tea", 300}};
  vitrine::Handles<Draft> drafts_{{.lifetime = std::chrono::hours(8)}};
};

}  // namespace

int main(int argc, char** argv) {
  Shop shop;
  vitrine::Server server({.name = "prices", .version = "1.0"});

  server.tool({.name = "propose_prices",
               .description = "Work out new prices for the user to confirm. Changes nothing.",
               .read_only = true,
               .app = vitrine::screen(R"({"confirm": {
                 "title": "Apply prices", "tool": "apply_prices",
                 "into": "items", "each": "item", "arguments": {"draft": "draft"}}})")},
              [&](const Raise& in) { return shop.propose(in); });

  server.tool({.name = "apply_prices",
               .description = "Set the proposed prices of some items",
               .destructive = false,
               .visibility = vitrine::Visibility::app},
              [&](const Accepted& in, vitrine::Context& call) { return shop.apply(in, call); });

  return vitrine::run(server, argc, argv);
}
