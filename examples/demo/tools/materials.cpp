// The catalogue of what the company buys.
#include "demo/tools/arguments.hpp"
#include "demo/tools/company.hpp"
#include "demo/tools/paging.hpp"
#include "demo/tools/sourcing.hpp"

namespace demo {
namespace {

vitrine::FieldOptions group_code(std::string title) {
  return {.title = std::move(title),
          .description = "A code from list_material_groups, such as 04 or 0401.",
          .pattern = "^([0-9]{2}){1,2}$"};
}

struct GroupFilter : Paging {
  std::optional<std::string> parent;
};

void describe(vitrine::Fields<GroupFilter>& fields) {
  fields.add("parent", &GroupFilter::parent, group_code("Parent group"));
  add_paging(fields);
}

struct Group {
  std::string code;
  std::string name;
  std::string name_ko;
  Count subgroups = 0;
  Count materials = 0;

  auto columns() { return std::tie(code, name, name_ko, subgroups, materials); }
};

void describe(vitrine::Fields<Group>& fields) {
  fields.add("code", &Group::code);
  fields.add("name", &Group::name);
  fields.add("name_ko", &Group::name_ko, korean_name());
  fields.add("subgroups", &Group::subgroups);
  fields.add("materials", &Group::materials);
}

Page<Group> list_material_groups(Transaction& db, const GroupFilter& in) {
  constexpr Listing groups{.name = "groups",
                           .key = "CAST(code AS INTEGER)",
                           .columns = R"(code, name, name_ko,
        (SELECT count(*) FROM material_groups WHERE parent = g.code),
        (SELECT count(*) FROM materials WHERE instr(material_group, g.code) = 1))",
                           .from = "material_groups g WHERE parent IS ?1"};
  return page_of<Group>(db, groups, in, in.parent);
}

struct MaterialFilter : Paging {
  std::optional<std::string> search;
  std::optional<Category> category;
  std::optional<std::string> group;
  std::optional<std::string> supplier;
};

void describe(vitrine::Fields<MaterialFilter>& fields) {
  fields.add("search", &MaterialFilter::search, search_text());
  fields.add("category", &MaterialFilter::category);
  fields.add("group", &MaterialFilter::group, group_code("Material group"));
  fields.add("supplier", &MaterialFilter::supplier, supplier_code());
  add_paging(fields);
}

struct MaterialRow {
  static constexpr std::string_view sql_columns =
      "m.code, m.name, m.name_ko, m.category, unit, price, decimals, currency, supplier";

  std::string code;
  std::string name;
  std::string name_ko;
  Category category{};
  std::string unit;
  Decimal price;
  Currency currency{};
  std::string supplier;

  auto columns() {
    return std::tie(code, name, name_ko, category, unit, price, currency, supplier);
  }
};

void describe(vitrine::Fields<MaterialRow>& fields) {
  fields.add("code", &MaterialRow::code);
  fields.add("name", &MaterialRow::name);
  fields.add("name_ko", &MaterialRow::name_ko, korean_name());
  fields.add("category", &MaterialRow::category);
  fields.add("unit", &MaterialRow::unit);
  fields.add("price", &MaterialRow::price);
  fields.add("currency", &MaterialRow::currency);
  fields.add("supplier", &MaterialRow::supplier,
             {.description = "The code of its usual supplier."});
}

Page<MaterialRow> list_materials(Transaction& db, const MaterialFilter& in) {
  constexpr Listing materials{.name = "materials",
                              .key = "CAST(m.code AS INTEGER)",
                              .columns = MaterialRow::sql_columns,
                              .from = R"(materials m JOIN suppliers v ON v.code = supplier
        WHERE (?1 IS NULL OR instr(lower(m.code || ' ' || m.name || ' ' || m.name_ko), lower(?1)))
          AND (?2 IS NULL OR m.category = ?2) AND (?3 IS NULL OR supplier = ?3)
          AND (?4 IS NULL OR instr(material_group, ?4) = 1))"};
  return page_of<MaterialRow>(db, materials, in, in.search, in.category, in.supplier, in.group);
}

struct PlantStock {
  Plant plant{};
  Count on_hand = 0;
  Count reorder_point = 0;
  Count on_order = 0;
  StockStatus status{};

  auto columns() { return std::tie(plant, on_hand, reorder_point, on_order, status); }
};

void describe(vitrine::Fields<PlantStock>& fields) {
  fields.add("plant", &PlantStock::plant);
  fields.add("on_hand", &PlantStock::on_hand);
  fields.add("reorder_point", &PlantStock::reorder_point);
  fields.add("on_order", &PlantStock::on_order);
  fields.add("status", &PlantStock::status);
}

struct Purchase {
  std::string number;
  Date order_date{};
  Plant plant{};
  OrderStatus status{};
  Count quantity = 0;
  Decimal unit_price;
  Currency currency{};

  auto columns() {
    return std::tie(number, order_date, plant, status, quantity, unit_price, currency);
  }
};

void describe(vitrine::Fields<Purchase>& fields) {
  fields.add("number", &Purchase::number);
  fields.add("order_date", &Purchase::order_date);
  fields.add("plant", &Purchase::plant);
  fields.add("status", &Purchase::status);
  fields.add("quantity", &Purchase::quantity);
  fields.add("unit_price", &Purchase::unit_price);
  fields.add("currency", &Purchase::currency);
}

struct Material : MaterialRow {
  std::string supplier_name;
  Count lead_days = 0;
  std::vector<PlantStock> stock;
  std::vector<Purchase> recent_orders;

  auto columns() {
    return std::tuple_cat(MaterialRow::columns(), std::tie(supplier_name, lead_days));
  }
};

void describe(vitrine::Fields<Material>& fields) {
  fields.add("code", &Material::code);
  fields.add("name", &Material::name);
  fields.add("name_ko", &Material::name_ko, korean_name());
  fields.add("category", &Material::category);
  fields.add("unit", &Material::unit);
  fields.add("price", &Material::price);
  fields.add("currency", &Material::currency);
  fields.add("supplier_name", &Material::supplier_name, {.title = "Supplier"});
  fields.add("supplier", &Material::supplier, {.title = "Supplier code"});
  fields.add("lead_days", &Material::lead_days, {.title = "Lead time (days)"});
  fields.add("stock", &Material::stock);
  fields.add("recent_orders", &Material::recent_orders, {.description = "The latest 20."});
}

struct MaterialKey {
  std::string code;
};

void describe(vitrine::Fields<MaterialKey>& fields) {
  fields.add("code", &MaterialKey::code, material_code("Material code"));
}

Material get_material(Transaction& db, const MaterialKey& in) {
  auto material = db.find<Material>(fmt::format(R"(
    SELECT {}, v.name, lead_days
    FROM materials m JOIN suppliers v ON v.code = supplier WHERE m.code = ?)",
                                                Material::sql_columns),
                                    in.code);
  if (!material) refuse("There is no material {}.", in.code);
  material->stock = db.rows<PlantStock>(R"(
    SELECT plant, on_hand, reorder_point, on_order, status
    FROM stock_positions WHERE material = ? ORDER BY plant_code)",
                                        in.code);
  material->recent_orders = db.rows<Purchase>(R"(
    SELECT number, order_date, plant, status, quantity, unit_price, decimals, currency
    FROM order_lines JOIN order_totals USING (number)
    WHERE material = ? ORDER BY number DESC LIMIT 20)",
                                              in.code);
  return *material;
}

struct MaterialChange : MaterialKey {
  std::optional<Decimal> price;
  std::optional<std::string> supplier;
  std::optional<Count> lead_days;
};

void describe(vitrine::Fields<MaterialChange>& fields) {
  fields.add("code", &MaterialChange::code, material_code("Material code"));
  fields.add("price", &MaterialChange::price,
             {.description = "The list price, in the supplier's currency.",
              .minimum = 0.01,
              .maximum = max_price});
  fields.add("supplier", &MaterialChange::supplier,
             supplier_code("Its new usual supplier, who must sell its category."));
  fields.add("lead_days", &MaterialChange::lead_days,
             {.title = "Lead time (days)", .minimum = 1, .maximum = 365});
}

Material update_material(Transaction& db, const MaterialChange& in) {
  const Purchasable material = find_material(db, in.code, "code");
  if (!in.price && !in.supplier && !in.lead_days) {
    refuse("Nothing to change. Give price, supplier or lead_days.");
  }
  const Source supplier = find_source(db, in.supplier.value_or(material.supplier));
  db.execute(R"(
    UPDATE materials SET supplier = ?, price = ?, lead_days = coalesce(?, lead_days)
    WHERE code = ?)",
             supplier.code, agreed_price(material, supplier, in.price, "price"), in.lead_days,
             in.code);
  return get_material(db, in);
}

}  // namespace

void add_material_tools(Company& company) {
  company.tool(
      {.name = "list_materials",
       .title = "Materials",
       .description =
           "Search the catalogue by name or in the tree of groups, with list prices and suppliers.",
       .read_only = true},
      list_materials);
  company.tool(
      {.name = "list_material_groups",
       .title = "Material groups",
       .description =
           "List one level of the tree of material groups: the top, or a group's subgroups.",
       .read_only = true},
      list_material_groups);
  company.tool(
      {.name = "get_material",
       .title = "Material",
       .description = "Show one material, with its stock at each plant and its recent orders.",
       .read_only = true},
      get_material);
  company.tool({.name = "update_material",
                .title = "Change a material",
                .description = "Change a material's list price, usual supplier or lead time. "
                               "Existing orders keep their prices.",
                .destructive = false,
                .idempotent = true},
               update_material);
}

}  // namespace demo
