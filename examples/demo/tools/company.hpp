#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <vitrine/server.hpp>

#include "demo/store/database.hpp"

namespace demo {

// Adds tools to the server. Each call is one transaction, so a refusal changes nothing, and nor
// does a call that is cancelled in time.
class Company {
 public:
  Company(vitrine::Server& server, Database& database) : server_(server), database_(database) {}

  template <class Output, class Input>
  void tool(vitrine::ToolOptions options, Output (*handler)(Transaction&, const Input&)) {
    options.open_world = false;
    const Access access = options.read_only ? Access::read : Access::write;
    const auto call = [&database = database_, access, handler](const Input& in,
                                                               vitrine::Context& context) {
      Transaction db(database, access);
      Output output = handler(db, in);
      if (context.cancelled()) throw vitrine::tool_error("Cancelled.");
      db.commit();
      return output;
    };
    waiting_.push_back({options.name, [this, options, call] { server_.tool(options, call); }});
  }

  // Gives the server these tools first, and then the others as they were added.
  void publish(std::initializer_list<std::string_view> first) {
    std::multimap<const std::string_view*, const Waiting*> ordered;
    for (const Waiting& tool : waiting_)
      ordered.emplace(std::ranges::find(first, tool.name), &tool);
    for (const auto& [rank, tool] : ordered) tool->add();
  }

 private:
  struct Waiting {
    std::string name;
    std::function<void()> add;
  };

  vitrine::Server& server_;
  Database& database_;
  std::vector<Waiting> waiting_;
};

// One for each business area.
void add_stock_tools(Company& company);
void add_planning_tools(Company& company);
void add_order_tools(Company& company);
void add_purchasing_tools(Company& company);
void add_receiving_tools(Company& company);
void add_material_tools(Company& company);
void add_supplier_tools(Company& company);
void add_terms_tools(Company& company);
void add_budget_tools(Company& company);
void add_plant_tools(Company& company);

}  // namespace demo
