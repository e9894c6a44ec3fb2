// What is in stock.
#include "demo/tools/arguments.hpp"
#include "demo/tools/company.hpp"
#include "demo/tools/paging.hpp"

namespace demo {
namespace {

struct StockFilter : Paging {
  std::optional<Plant> plant;
  std::optional<Category> category;
  std::optional<std::string> search;
  bool low_only = false;
};

void describe(vitrine::Fields<StockFilter>& fields) {
  fields.add("plant", &StockFilter::plant);
  fields.add("category", &StockFilter::category);
  fields.add("search", &StockFilter::search, search_text());
  fields.add("low_only", &StockFilter::low_only,
             {.title = "Low stock only",
              .description = "Only what is below its reorder point, or has run out.",
              .required = false});
  add_paging(fields);
}

struct StockRow {
  std::string material;
  std::string name;
  std::string name_ko;
  Plant plant{};
  Count on_hand = 0;
  Count reorder_point = 0;
  std::string unit;
  StockStatus status{};

  auto columns() {
    return std::tie(material, name, name_ko, plant, on_hand, reorder_point, unit, status);
  }
};

void describe(vitrine::Fields<StockRow>& fields) {
  fields.add("material", &StockRow::material);
  fields.add("name", &StockRow::name);
  fields.add("name_ko", &StockRow::name_ko, korean_name());
  fields.add("plant", &StockRow::plant);
  fields.add("on_hand", &StockRow::on_hand);
  fields.add("reorder_point", &StockRow::reorder_point,
             {.description = "Stock below this is low."});
  fields.add("unit", &StockRow::unit);
  fields.add("status", &StockRow::status);
}

Page<StockRow> list_stock(Transaction& db, const StockFilter& in) {
  constexpr Listing stock{
      .name = "stock",
      .key = "plant_code * 1000000 + material",
      .columns = "material, name, name_ko, plant, on_hand, reorder_point, unit, status",
      .from = R"(stock_positions JOIN materials ON code = material
        WHERE (?1 IS NULL OR plant = ?1) AND (?2 IS NULL OR category = ?2)
          AND (?3 IS NULL OR instr(lower(code || ' ' || name || ' ' || name_ko), lower(?3)))
          AND (NOT ?4 OR status <> 'ok'))"};
  return page_of<StockRow>(db, stock, in, in.plant, in.category, in.search, in.low_only);
}

struct SummaryFilter {
  std::optional<Plant> plant;
};

void describe(vitrine::Fields<SummaryFilter>& fields) {
  fields.add("plant", &SummaryFilter::plant, {.description = "All plants, if left out."});
}

struct CategoryTotal {
  Category category{};
  Count materials = 0;
  Count low = 0;
  Count out = 0;
  Decimal value;
  Currency currency{};

  auto columns() { return std::tie(category, materials, low, out, value); }
};

void describe(vitrine::Fields<CategoryTotal>& fields) {
  fields.add("category", &CategoryTotal::category);
  fields.add("materials", &CategoryTotal::materials);
  fields.add("low", &CategoryTotal::low,
             {.description = "Stock rows below their reorder point, but not empty."});
  fields.add("out", &CategoryTotal::out,
             {.title = "Out of stock", .description = "Stock rows that have run out."});
  fields.add("value", &CategoryTotal::value, {.title = "Stock value"});
  fields.add("currency", &CategoryTotal::currency);
}

struct Summary {
  Date as_of{};
  Count stock_rows = 0;
  Count low = 0;
  Count out = 0;
  Count open_orders = 0;
  Count overdue_orders = 0;
  Decimal value;
  Currency currency{};
  std::vector<CategoryTotal> categories;

  auto columns() { return std::tie(stock_rows, open_orders, overdue_orders); }
};

void describe(vitrine::Fields<Summary>& fields) {
  fields.add("as_of", &Summary::as_of);
  fields.add("stock_rows", &Summary::stock_rows,
             {.description = "One for each material at each plant."});
  fields.add("low", &Summary::low);
  fields.add("out", &Summary::out, {.title = "Out of stock"});
  fields.add("open_orders", &Summary::open_orders);
  fields.add("overdue_orders", &Summary::overdue_orders);
  fields.add("value", &Summary::value, {.title = "Stock value"});
  fields.add("currency", &Summary::currency);
  fields.add("categories", &Summary::categories);
}

Summary get_stock_summary(Transaction& db, const SummaryFilter& in) {
  const Date day = today();
  Summary summary = db.rows<Summary>(R"(
    SELECT (SELECT count(*) FROM stock WHERE ?1 IS NULL OR plant = ?1),
      count(*), count(*) FILTER (WHERE due_date < ?2)
    FROM open_orders WHERE ?1 IS NULL OR plant = ?1)",
                                     in.plant, day)
                        .at(0);
  summary.as_of = day;
  summary.categories = db.rows<CategoryTotal>(R"(
    SELECT m.category, count(DISTINCT m.code), sum(s.status = 'low'), sum(s.status = 'out'),
      sum(s.on_hand * iif(v.currency = 'USD', m.price * ?2 / 100, m.price)) AS value, 0
    FROM stock s JOIN materials m ON m.code = s.material JOIN suppliers v ON v.code = m.supplier
    WHERE ?1 IS NULL OR s.plant = ?1 GROUP BY 1 ORDER BY value DESC)",
                                              in.plant, won_per_dollar);
  for (const CategoryTotal& category : summary.categories) {
    summary.low += category.low;
    summary.out += category.out;
    summary.value = Decimal(summary.value.units() + category.value.units(), 0);
  }
  return summary;
}

}  // namespace

void add_stock_tools(Company& company) {
  company.tool({.name = "list_stock",
                .title = "Stock",
                .description = "List what each plant has on hand, against its reorder point. "
                               "Filter by plant, category or name, or show only what is low.",
                .read_only = true},
               list_stock);
  company.tool(
      {.name = "get_stock_summary",
       .title = "Stock summary",
       .description = fmt::format("Sum up stock value, shortages and open orders, for the company "
                                  "or one plant, by category. Dollar prices count at {} won.",
                                  won_per_dollar),
       .read_only = true},
      get_stock_summary);
}

}  // namespace demo
