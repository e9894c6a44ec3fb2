// Whom the company buys from.
#include "demo/tools/arguments.hpp"
#include "demo/tools/company.hpp"
#include "demo/tools/order.hpp"
#include "demo/tools/paging.hpp"

namespace demo {
namespace {

struct Area {
  double west = -180;
  double south = -90;
  double east = 180;
  double north = 90;
};

void describe(vitrine::Fields<Area>& fields) {
  fields.add("west", &Area::west, {.minimum = -180, .maximum = 180});
  fields.add("south", &Area::south, {.minimum = -90, .maximum = 90});
  fields.add("east", &Area::east, {.minimum = -180, .maximum = 180});
  fields.add("north", &Area::north, {.minimum = -90, .maximum = 90});
}

struct SupplierFilter : Paging {
  std::optional<std::string> search;
  std::optional<Category> category;
  std::optional<SupplierStatus> status;
  std::optional<Area> area;
};

void describe(vitrine::Fields<SupplierFilter>& fields) {
  fields.add("search", &SupplierFilter::search, search_text());
  fields.add("category", &SupplierFilter::category);
  fields.add("status", &SupplierFilter::status);
  fields.add("area", &SupplierFilter::area,
             {.description = "Where the supplier's city is, in degrees."});
  add_paging(fields);
}

struct SupplierRow {
  static constexpr std::string_view sql_columns =
      "code, name, name_ko, category, city, country, currency, status";

  std::string code;
  std::string name;
  std::string name_ko;
  Category category{};
  std::string city;
  std::string country;
  Currency currency{};
  SupplierStatus status{};

  auto columns() {
    return std::tie(code, name, name_ko, category, city, country, currency, status);
  }
};

void describe(vitrine::Fields<SupplierRow>& fields) {
  fields.add("code", &SupplierRow::code);
  fields.add("name", &SupplierRow::name);
  fields.add("name_ko", &SupplierRow::name_ko, korean_name());
  fields.add("category", &SupplierRow::category);
  fields.add("city", &SupplierRow::city);
  fields.add("country", &SupplierRow::country);
  fields.add("currency", &SupplierRow::currency);
  fields.add("status", &SupplierRow::status);
}

Page<SupplierRow> list_suppliers(Transaction& db, const SupplierFilter& in) {
  constexpr Listing suppliers{.name = "suppliers",
                              .key = "CAST(code AS INTEGER)",
                              .columns = SupplierRow::sql_columns,
                              .from = R"(suppliers JOIN cities USING (city)
        WHERE (?1 IS NULL OR instr(lower(code || ' ' || name || ' ' || name_ko), lower(?1)))
          AND (?2 IS NULL OR category = ?2) AND (?3 IS NULL OR status = ?3)
          AND latitude BETWEEN ?5 AND ?7
          AND iif(?4 <= ?6, longitude BETWEEN ?4 AND ?6, longitude >= ?4 OR longitude <= ?6))"};
  const auto [west, south, east, north] = in.area.value_or(Area());
  if (north < south) refuse("area.north: it is below south.");
  return page_of<SupplierRow>(db, suppliers, in, in.search, in.category, in.status, west, south,
                              east, north);
}

struct Supplier : SupplierRow {
  Count payment_days = 0;
  Date since{};
  Count materials = 0;
  Decimal open_amount;
  std::vector<OrderRow> recent_orders;

  auto columns() {
    return std::tuple_cat(SupplierRow::columns(),
                          std::tie(payment_days, since, materials, open_amount));
  }
};

void describe(vitrine::Fields<Supplier>& fields) {
  fields.add("code", &Supplier::code);
  fields.add("name", &Supplier::name);
  fields.add("name_ko", &Supplier::name_ko, korean_name());
  fields.add("status", &Supplier::status);
  fields.add("category", &Supplier::category);
  fields.add("city", &Supplier::city);
  fields.add("country", &Supplier::country);
  fields.add("since", &Supplier::since, {.title = "Supplier since"});
  fields.add("payment_days", &Supplier::payment_days, {.title = "Payment terms (days)"});
  fields.add("materials", &Supplier::materials,
             {.description = "How many have it as their usual supplier."});
  fields.add("open_amount", &Supplier::open_amount,
             {.description = "Ordered and not yet delivered."});
  fields.add("currency", &Supplier::currency);
  fields.add("recent_orders", &Supplier::recent_orders, {.description = "The latest 20."});
}

struct SupplierKey {
  std::string code;
};

void describe(vitrine::Fields<SupplierKey>& fields) {
  fields.add("code", &SupplierKey::code, supplier_code());
}

Supplier get_supplier(Transaction& db, const SupplierKey& in) {
  auto supplier = db.find<Supplier>(fmt::format(R"(
    SELECT {}, payment_days, since, (SELECT count(*) FROM materials WHERE supplier = ?1),
      (SELECT coalesce(sum((quantity - received) * unit_price), 0)
       FROM open_orders JOIN order_lines USING (number) WHERE supplier = ?1), decimals
    FROM suppliers WHERE code = ?1)",
                                                Supplier::sql_columns),
                                    in.code);
  if (!supplier) refuse("There is no supplier {}.", in.code);
  supplier->recent_orders = db.rows<OrderRow>(
      fmt::format("SELECT {} FROM order_totals WHERE supplier = ? ORDER BY number DESC LIMIT 20",
                  OrderRow::sql_columns),
      in.code);
  return *supplier;
}

}  // namespace

void add_supplier_tools(Company& company) {
  company.tool({.name = "list_suppliers",
                .title = "Suppliers",
                .description = "Search the suppliers by name or map area, with what each sells. "
                               "One that is on hold takes no orders.",
                .read_only = true},
               list_suppliers);
  company.tool(
      {.name = "get_supplier",
       .title = "Supplier",
       .description =
           "Show one supplier, with its terms, what it has yet to deliver and its recent orders.",
       .read_only = true},
      get_supplier);
}

}  // namespace demo
