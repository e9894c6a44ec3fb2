#pragma once

#include "demo/store/database.hpp"

// Who may supply what, and at which price. Each function throws vitrine::ToolError to refuse.
namespace demo {

struct Source {
  std::string code;
  std::string name;
  Category category{};
  Currency currency{};
  SupplierStatus status{};

  auto columns() { return std::tie(code, name, category, currency, status); }
};

struct Purchasable {
  std::string code;
  Category category{};
  std::string supplier;
  Count price = 0;
  Currency currency{};

  auto columns() { return std::tie(code, category, supplier, price, currency); }
};

// A supplier that takes orders.
Source find_source(Transaction& db, const std::string& code);

Purchasable find_material(Transaction& db, const std::string& code, std::string_view field);

// In the supplier's minor units: the price that was given in `field`, or else the list price.
Count agreed_price(const Purchasable& material, const Source& supplier,
                   const std::optional<Decimal>& given, std::string_view field);

}  // namespace demo
