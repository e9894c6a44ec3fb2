// Taking delivered goods into stock.
#include "demo/tools/arguments.hpp"
#include "demo/tools/company.hpp"
#include "demo/tools/order.hpp"

namespace demo {
namespace {

struct Arrival {
  std::string material;
  Count quantity = 0;
};

void describe(vitrine::Fields<Arrival>& fields) {
  fields.add("material", &Arrival::material, material_code());
  fields.add("quantity", &Arrival::quantity, {.minimum = 1, .maximum = max_quantity});
}

struct Delivery {
  std::string number;
  std::optional<std::vector<Arrival>> lines;
};

void describe(vitrine::Fields<Delivery>& fields) {
  fields.add("number", &Delivery::number, order_number());
  fields.add("lines", &Delivery::lines,
             {.description = "What arrived. Everything outstanding, if left out.",
              .min_items = 1,
              .max_items = max_order_lines});
}

std::vector<Arrival> outstanding(const Order& order) {
  std::vector<Arrival> arrivals;
  for (const OrderLine& line : order.lines) {
    if (line.received < line.quantity)
      arrivals.push_back({line.material, line.quantity - line.received});
  }
  return arrivals;
}

void take_in(Transaction& db, const Order& order, const Arrival& arrival, std::size_t index) {
  const auto& [material, quantity] = arrival;
  const auto open = db.find<Count>(
      "SELECT quantity - received FROM order_lines WHERE number = ? AND material = ?", order.number,
      material);
  if (!open) refuse("lines[{}].material: {} is not on {}.", index, material, order.number);
  if (quantity > *open) {
    refuse("lines[{}].quantity: it is more than the {} outstanding for material {}.", index, *open,
           material);
  }
  db.execute("UPDATE order_lines SET received = received + ? WHERE number = ? AND material = ?",
             quantity, order.number, material);
  db.execute("INSERT INTO receipts VALUES (?, ?, ?, ?)", order.number, material, quantity, today());
  db.execute(
      "INSERT INTO stock VALUES (?1, ?2, ?3, 0, NULL) "
      "ON CONFLICT DO UPDATE SET on_hand = on_hand + ?3",
      material, order.plant, quantity);
}

Order receive_goods(Transaction& db, const Delivery& in) {
  const Order order = load_order(db, in.number);
  if (order.status == OrderStatus::draft) refuse("{} is a draft. Place it first.", in.number);
  if (order.status == OrderStatus::received || order.status == OrderStatus::cancelled) {
    refuse("{} is {}, so nothing is outstanding.", in.number, name_of(order.status));
  }
  const std::vector<Arrival> arrivals = in.lines.value_or(outstanding(order));
  for (std::size_t index = 0; index < arrivals.size(); ++index)
    take_in(db, order, arrivals[index], index);
  db.execute(R"(
    UPDATE orders SET status = iif(
      EXISTS (SELECT 1 FROM order_lines WHERE number = ?1 AND received < quantity),
      'partly_received', 'received')
    WHERE number = ?1)",
             in.number);
  return load_order(db, in.number);
}

}  // namespace

void add_receiving_tools(Company& company) {
  company.tool({.name = "receive_goods",
                .title = "Receive goods",
                .description = "Book a delivery against a placed order, in whole or in part. The "
                               "goods are added to the stock of the order's plant.",
                .destructive = false,
                .idempotent = false},
               receive_goods);
}

}  // namespace demo
