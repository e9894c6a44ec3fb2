// When to buy, and how much.
#include <set>

#include "demo/tools/arguments.hpp"
#include "demo/tools/company.hpp"
#include "demo/tools/paging.hpp"

namespace demo {
namespace {

struct SuggestionFilter : Paging {
  std::optional<Plant> plant;
  std::optional<Category> category;
  std::optional<std::string> supplier;
};

void describe(vitrine::Fields<SuggestionFilter>& fields) {
  fields.add("plant", &SuggestionFilter::plant);
  fields.add("category", &SuggestionFilter::category);
  fields.add("supplier", &SuggestionFilter::supplier, supplier_code());
  add_paging(fields);
}

struct Suggestion {
  std::string material;
  std::string name;
  Plant plant{};
  Count on_hand = 0;
  Count on_order = 0;
  Count quantity = 0;
  std::string unit;
  std::string supplier;

  auto columns() {
    return std::tie(material, name, plant, on_hand, on_order, quantity, unit, supplier);
  }
};

void describe(vitrine::Fields<Suggestion>& fields) {
  fields.add("material", &Suggestion::material);
  fields.add("name", &Suggestion::name);
  fields.add("plant", &Suggestion::plant);
  fields.add("on_hand", &Suggestion::on_hand);
  fields.add("on_order", &Suggestion::on_order);
  fields.add("quantity", &Suggestion::quantity, {.title = "To order"});
  fields.add("unit", &Suggestion::unit);
  fields.add("supplier", &Suggestion::supplier,
             {.description = "The code of the material's usual supplier."});
}

Page<Suggestion> list_reorder_suggestions(Transaction& db, const SuggestionFilter& in) {
  constexpr Listing suggestions{.name = "suggestions",
                                .key = "plant_code * 1000000 + material",
                                .columns = R"(material, name, plant, on_hand, on_order,
        2 * reorder_point - on_hand - on_order, unit, supplier)",
                                .from = R"(stock_positions JOIN materials ON code = material
        WHERE status <> 'ok' AND on_hand + on_order < reorder_point AND (?1 IS NULL OR plant = ?1)
          AND (?2 IS NULL OR category = ?2) AND (?3 IS NULL OR supplier = ?3))"};
  return page_of<Suggestion>(db, suggestions, in, in.plant, in.category, in.supplier);
}

struct Review {
  Plant plant = Plant::ulsan;
  std::optional<Category> category;
  Count raise_percent = 25;
};

void describe(vitrine::Fields<Review>& fields) {
  fields.add("plant", &Review::plant, {.required = false});
  fields.add("category", &Review::category);
  fields.add("raise_percent", &Review::raise_percent,
             {.title = "Raise by (%)", .required = false, .minimum = 1, .maximum = 200});
}

struct ProposedPoint {
  std::string material;
  std::string name;
  Plant plant{};
  Count lead_days = 0;
  Count current = 0;
  Count reorder_point = 0;
  std::string unit;

  auto columns() {
    return std::tie(material, name, plant, lead_days, current, reorder_point, unit);
  }
};

void describe(vitrine::Fields<ProposedPoint>& fields) {
  fields.add("material", &ProposedPoint::material);
  fields.add("name", &ProposedPoint::name);
  fields.add("plant", &ProposedPoint::plant);
  fields.add("lead_days", &ProposedPoint::lead_days, {.title = "Lead time (days)"});
  fields.add("current", &ProposedPoint::current, {.title = "Current point"});
  fields.add("reorder_point", &ProposedPoint::reorder_point, {.title = "New point"});
  fields.add("unit", &ProposedPoint::unit);
}

struct Proposal {
  std::vector<ProposedPoint> changes;
};

void describe(vitrine::Fields<Proposal>& fields) {
  fields.add("changes", &Proposal::changes);
}

Proposal propose_reorder_points(Transaction& db, const Review& in) {
  return {db.rows<ProposedPoint>(R"(
    SELECT material, name, plant, lead_days, reorder_point,
      min((reorder_point * (100 + ?3) + 99) / 100, ?5), unit
    FROM stock JOIN materials ON code = material
    WHERE status = 'out' AND plant = ?1 AND (?2 IS NULL OR category = ?2)
      AND (point_set_on IS NULL OR point_set_on < date(?4, '-30 days'))
    ORDER BY material)",
                                 in.plant, in.category, in.raise_percent, today(),
                                 static_cast<Count>(max_quantity))};
}

struct NewPoint {
  std::string material;
  Plant plant{};
  Count reorder_point = 0;
};

void describe(vitrine::Fields<NewPoint>& fields) {
  fields.add("material", &NewPoint::material, material_code());
  fields.add("plant", &NewPoint::plant);
  fields.add("reorder_point", &NewPoint::reorder_point, {.minimum = 0, .maximum = max_quantity});
}

struct NewPoints {
  std::vector<NewPoint> changes;
};

void describe(vitrine::Fields<NewPoints>& fields) {
  fields.add("changes", &NewPoints::changes, {.min_items = 1, .max_items = 20'000});
}

struct ChangedPoint {
  std::string material;
  std::string name;
  Plant plant{};
  Count on_hand = 0;
  Count before = 0;
  Count after = 0;
  StockStatus status{};

  auto columns() { return std::tie(material, name, plant, on_hand, before); }
};

void describe(vitrine::Fields<ChangedPoint>& fields) {
  fields.add("material", &ChangedPoint::material);
  fields.add("name", &ChangedPoint::name);
  fields.add("plant", &ChangedPoint::plant);
  fields.add("on_hand", &ChangedPoint::on_hand);
  fields.add("before", &ChangedPoint::before);
  fields.add("after", &ChangedPoint::after);
  fields.add("status", &ChangedPoint::status);
}

struct ChangedPoints {
  std::vector<ChangedPoint> items;
};

void describe(vitrine::Fields<ChangedPoints>& fields) {
  fields.add("items", &ChangedPoints::items);
}

ChangedPoints set_reorder_points(Transaction& db, const NewPoints& in) {
  ChangedPoints changed;
  std::set<std::pair<std::string, Plant>> seen;
  for (const auto& [material, plant, reorder_point] : in.changes) {
    const std::size_t index = changed.items.size();
    if (!seen.emplace(material, plant).second) {
      refuse("changes[{}]: material {} at {} is listed twice.", index, material, name_of(plant));
    }
    auto row = db.find<ChangedPoint>(R"(
      SELECT material, name, plant, on_hand, reorder_point
      FROM stock JOIN materials ON code = material WHERE material = ? AND plant = ?)",
                                     material, plant);
    if (!row)
      refuse("changes[{}]: {} does not stock material {}.", index, name_of(plant), material);
    row->after = reorder_point;
    row->status = db.rows<StockStatus>(
                        "UPDATE stock SET reorder_point = ?, point_set_on = ? "
                        "WHERE material = ? AND plant = ? RETURNING status",
                        reorder_point, today(), material, plant)
                      .at(0);
    changed.items.push_back(std::move(*row));
  }
  return changed;
}

}  // namespace

void add_planning_tools(Company& company) {
  company.tool(
      {.name = "list_reorder_suggestions",
       .title = "Reorder suggestions",
       .description =
           "List what to buy: low stock that placed orders do not cover, with the quantity that "
           "brings it to twice its reorder point. Drafts do not count as on order.",
       .read_only = true},
      list_reorder_suggestions);
  company.tool(
      {.name = "propose_reorder_points",
       .title = "Review reorder points",
       .description = "Propose higher reorder points for what has run out at a plant, unless they "
                      "were set in the last 30 days. Nothing changes until set_reorder_points.",
       .read_only = true},
      propose_reorder_points);
  company.tool({.name = "set_reorder_points",
                .title = "Set reorder points",
                .description = "Change the reorder points of many stock rows at once. If one "
                               "change is refused, none is made.",
                .destructive = false,
                .idempotent = true},
               set_reorder_points);
}

}  // namespace demo
