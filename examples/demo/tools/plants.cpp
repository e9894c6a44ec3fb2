// The company's sites.
#include "demo/tools/arguments.hpp"
#include "demo/tools/company.hpp"
#include "demo/tools/paging.hpp"

namespace demo {
namespace {

struct PlantFilter : Paging {};

void describe(vitrine::Fields<PlantFilter>& fields) {
  add_paging(fields);
}

struct PlantRow {
  std::string code;
  Plant name{};
  std::string name_ko;
  std::string activity;
  Count materials = 0;
  Count low_or_out = 0;
  Count open_orders = 0;

  auto columns() {
    return std::tie(code, name, name_ko, activity, materials, low_or_out, open_orders);
  }
};

void describe(vitrine::Fields<PlantRow>& fields) {
  fields.add("code", &PlantRow::code);
  fields.add("name", &PlantRow::name);
  fields.add("name_ko", &PlantRow::name_ko, korean_name());
  fields.add("activity", &PlantRow::activity);
  fields.add("materials", &PlantRow::materials);
  fields.add("low_or_out", &PlantRow::low_or_out);
  fields.add("open_orders", &PlantRow::open_orders);
}

Page<PlantRow> list_plants(Transaction& db, const PlantFilter& in) {
  constexpr Listing plants{.name = "plants",
                           .key = "CAST(code AS INTEGER)",
                           .columns = R"(code, name, name_ko, activity,
        (SELECT count(*) FROM stock WHERE plant = name),
        (SELECT count(*) FROM stock WHERE plant = name AND status <> 'ok'),
        (SELECT count(*) FROM open_orders WHERE plant = name))",
                           .from = "plants WHERE TRUE"};
  return page_of<PlantRow>(db, plants, in);
}

}  // namespace

void add_plant_tools(Company& company) {
  company.tool(
      {.name = "list_plants",
       .title = "Plants",
       .description = "List the plants, with what each makes, its shortages and its open orders.",
       .read_only = true},
      list_plants);
}

}  // namespace demo
