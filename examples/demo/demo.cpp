#include "demo/demo.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <filesystem>

#include "demo/seed/seed.hpp"
#include "demo/store/tables.hpp"
#include "demo/tools/company.hpp"

namespace demo {
namespace {

struct Flags {
  std::filesystem::path data;
  bool help = false;
  std::vector<char*> for_sdk;
};

Flags read_flags(int argc, char** argv) {
  Flags flags;
  for (int index = 0; index < argc; ++index) {
    const std::string_view flag = argv[index];
    if (flag == "--data") {
      ++index;
      flags.data = index < argc ? argv[index] : "";
    } else if (flag.starts_with("--data=")) {
      flags.data = flag.substr(flag.find('=') + 1);
    } else {
      flags.help = flags.help || flag == "--help" || flag == "-h";
      flags.for_sdk.push_back(argv[index]);
    }
  }
  return flags;
}

// One transaction, so a second process waits for the first, and a crash leaves an empty file.
void seed_once(Database& database) {
  Transaction db(database, Access::write);
  const Count version = db.rows<Count>("PRAGMA user_version").at(0);
  if (version == schema_version) return;
  if (version < 0 || version > schema_version) {
    throw std::runtime_error(fmt::format(
        "its schema is version {}, and this program's is {}. Delete the file to start afresh.",
        version, schema_version));
  }
  if (version == 0) {
    create_tables(db);
    Dice dice;
    seed_company(db, dice);
    seed_orders(db, dice, today());
  }
  extend_tables(db);
  seed_references(db);
  seed_budgets(db, today());
  db.commit();
}

vitrine::Server make_server() {
  return vitrine::Server(
      {.name = "demo",
       .title = "Mulmaru Pumps (demo)",
       .version = "1.0",
       .instructions =
           "Stock and purchasing at Mulmaru Pumps (물마루펌프), an invented Korean pump maker with "
           "six plants. Codes are text: keep their leading zeros. Find them with list_materials "
           "and list_suppliers. Money is in the currency that stands beside it."});
}

void add_tools(Company company) {
  add_stock_tools(company);
  add_order_tools(company);
  add_planning_tools(company);
  add_purchasing_tools(company);
  add_receiving_tools(company);
  add_material_tools(company);
  add_supplier_tools(company);
  add_terms_tools(company);
  add_budget_tools(company);
  add_plant_tools(company);
  // In the order in which a newcomer should meet them.
  company.publish({"list_stock", "list_purchase_orders", "create_purchase_order",
                   "propose_reorder_points", "forecast_spend", "propose_supplier_terms",
                   "list_suppliers", "list_materials", "list_reorder_suggestions",
                   "update_material", "get_stock_summary", "list_budgets", "list_plants"});
}

}  // namespace

int run(int argc, char** argv) {
  Flags flags = read_flags(argc, argv);
  vitrine::Server server = make_server();
  const auto run_sdk = [&] {
    return vitrine::run(server, static_cast<int>(flags.for_sdk.size()), flags.for_sdk.data());
  };
  if (flags.help) {
    fmt::print("The demo company. It needs --data DIR, the folder where it keeps demo.db.\n");
    return run_sdk();
  }
  if (flags.data.empty()) {
    fmt::print(stderr, "Give --data DIR, the folder where the demo keeps demo.db.\n");
    return 2;
  }

  const std::string file = flags.data / "demo.db";
  try {
    std::filesystem::create_directories(flags.data);
    Database database(std::filesystem::absolute(file));
    seed_once(database);
    add_tools({server, database});
    return run_sdk();
  } catch (const std::exception& error) {
    fmt::print(stderr, "Cannot use {}: {}\n", file, error.what());
    return 1;
  }
}

}  // namespace demo
