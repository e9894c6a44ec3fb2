#include "demo/tools/order.hpp"

#include "demo/tools/arguments.hpp"

namespace demo {

void describe(vitrine::Fields<OrderRow>& fields) {
  fields.add("number", &OrderRow::number);
  fields.add("supplier_name", &OrderRow::supplier_name, {.title = "Supplier"});
  fields.add("plant", &OrderRow::plant);
  fields.add("status", &OrderRow::status);
  fields.add("order_date", &OrderRow::order_date);
  fields.add("due_date", &OrderRow::due_date);
  fields.add("amount", &OrderRow::amount);
  fields.add("currency", &OrderRow::currency);
}

void describe(vitrine::Fields<OrderLine>& fields) {
  fields.add("material", &OrderLine::material);
  fields.add("name", &OrderLine::name);
  fields.add("quantity", &OrderLine::quantity);
  fields.add("received", &OrderLine::received);
  fields.add("unit", &OrderLine::unit);
  fields.add("unit_price", &OrderLine::unit_price);
  fields.add("amount", &OrderLine::amount);
  fields.add("currency", &OrderLine::currency);
}

void describe(vitrine::Fields<Receipt>& fields) {
  fields.add("date", &Receipt::date);
  fields.add("material", &Receipt::material);
  fields.add("name", &Receipt::name);
  fields.add("quantity", &Receipt::quantity);
  fields.add("unit", &Receipt::unit);
}

void describe(vitrine::Fields<Order>& fields) {
  fields.add("number", &Order::number);
  fields.add("status", &Order::status);
  fields.add("supplier_name", &Order::supplier_name, {.title = "Supplier"});
  fields.add("supplier", &Order::supplier, {.title = "Supplier code"});
  fields.add("plant", &Order::plant);
  fields.add("order_date", &Order::order_date);
  fields.add("due_date", &Order::due_date);
  fields.add("amount", &Order::amount);
  fields.add("currency", &Order::currency);
  fields.add("note", &Order::note);
  fields.add("lines", &Order::lines);
  fields.add("receipts", &Order::receipts);
}

Order load_order(Transaction& db, const std::string& number) {
  auto order =
      db.find<Order>(fmt::format("SELECT {}, supplier, note FROM order_totals WHERE number = ?",
                                 Order::sql_columns),
                     number);
  if (!order) refuse("There is no purchase order {}.", number);
  order->lines = db.rows<OrderLine>(R"(
    SELECT material, name, quantity, received, unit, unit_price, ?2, quantity * unit_price, ?2, ?3
    FROM order_lines l JOIN materials ON code = material WHERE number = ?1 ORDER BY l.rowid)",
                                    number, decimals_of(order->currency), order->currency);
  order->receipts = db.rows<Receipt>(R"(
    SELECT date, material, name, quantity, unit
    FROM receipts r JOIN materials ON code = material WHERE number = ? ORDER BY r.rowid)",
                                     number);
  return *order;
}

}  // namespace demo
