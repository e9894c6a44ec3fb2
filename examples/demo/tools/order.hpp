#pragma once

#include "demo/store/database.hpp"

// A purchase order as the tools show it: as a row of a list, or whole.
namespace demo {

struct OrderRow {
  // Of the view order_totals.
  static constexpr std::string_view sql_columns =
      "number, supplier_name, plant, status, order_date, due_date, amount, decimals, currency";

  std::string number;
  std::string supplier_name;
  Plant plant{};
  OrderStatus status{};
  Date order_date{};
  Date due_date{};
  Decimal amount;
  Currency currency{};

  auto columns() {
    return std::tie(number, supplier_name, plant, status, order_date, due_date, amount, currency);
  }
};

struct OrderLine {
  std::string material;
  std::string name;
  Count quantity = 0;
  Count received = 0;
  std::string unit;
  Decimal unit_price;
  Decimal amount;
  Currency currency{};

  auto columns() {
    return std::tie(material, name, quantity, received, unit, unit_price, amount, currency);
  }
};

struct Receipt {
  Date date{};
  std::string material;
  std::string name;
  Count quantity = 0;
  std::string unit;

  auto columns() { return std::tie(date, material, name, quantity, unit); }
};

struct Order : OrderRow {
  std::string supplier;
  std::optional<std::string> note;
  std::vector<OrderLine> lines;
  std::vector<Receipt> receipts;

  auto columns() { return std::tuple_cat(OrderRow::columns(), std::tie(supplier, note)); }
};

void describe(vitrine::Fields<OrderRow>& fields);
void describe(vitrine::Fields<OrderLine>& fields);
void describe(vitrine::Fields<Receipt>& fields);
void describe(vitrine::Fields<Order>& fields);

// Throws vitrine::ToolError if there is none.
Order load_order(Transaction& db, const std::string& number);

}  // namespace demo
