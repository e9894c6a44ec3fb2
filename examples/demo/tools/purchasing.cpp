// Raising, changing and cancelling purchase orders.
#include "demo/tools/arguments.hpp"
#include "demo/tools/company.hpp"
#include "demo/tools/order.hpp"
#include "demo/tools/sourcing.hpp"

namespace demo {
namespace {

constexpr std::size_t max_note_length = 1000;

struct NewLine {
  std::string material;
  Count quantity = 0;
  std::optional<Decimal> unit_price;
};

void describe(vitrine::Fields<NewLine>& fields) {
  fields.add("material", &NewLine::material, material_code());
  fields.add("quantity", &NewLine::quantity, {.minimum = 1, .maximum = max_quantity});
  fields.add("unit_price", &NewLine::unit_price,
             {.description = "In the supplier's currency. The list price, if left out.",
              .minimum = 0.01,
              .maximum = max_price});
}

void write_lines(Transaction& db, const std::string& number, const Source& supplier,
                 const std::vector<NewLine>& lines) {
  db.execute("DELETE FROM order_lines WHERE number = ?", number);
  for (std::size_t index = 0; const NewLine& line : lines) {
    const std::string field = fmt::format("lines[{}]", index++);
    const Purchasable material = find_material(db, line.material, field + ".material");
    const Count price = agreed_price(material, supplier, line.unit_price, field + ".unit_price");
    const auto added = db.find<Count>(
        "INSERT INTO order_lines VALUES (?, ?, ?, 0, ?) ON CONFLICT DO NOTHING RETURNING 1", number,
        line.material, line.quantity, price);
    if (!added) refuse("{}.material: {} is on the order twice.", field, line.material);
  }
}

void check_due_date(const std::optional<Date>& due_date) {
  if (due_date && *due_date < today()) {
    refuse("due_date: it is in the past. Today is {} in Korea.", text_of(today()));
  }
}

struct NewOrder {
  Plant plant{};
  std::vector<NewLine> lines;
  std::optional<std::string> supplier;
  std::optional<Date> due_date;
  std::optional<std::string> note;
  bool place = false;
};

void describe(vitrine::Fields<NewOrder>& fields) {
  fields.add("plant", &NewOrder::plant, {.description = "Where the goods go."});
  fields.add("lines", &NewOrder::lines, {.min_items = 1, .max_items = max_order_lines});
  fields.add("supplier", &NewOrder::supplier,
             supplier_code("The usual supplier of the first line's material, if left out."));
  fields.add("due_date", &NewOrder::due_date,
             {.description = "After the longest lead time, if left out."});
  fields.add("note", &NewOrder::note, {.max_length = max_note_length});
  fields.add("place", &NewOrder::place,
             {.title = "Place the order",
              .description = "Place it now, instead of keeping it as a draft.",
              .required = false});
}

Order create_purchase_order(Transaction& db, const NewOrder& in) {
  check_due_date(in.due_date);
  const Purchasable first = find_material(db, in.lines.at(0).material, "lines[0].material");
  const Source supplier = find_source(db, in.supplier.value_or(first.supplier));
  const std::string number =
      db.rows<std::string>("SELECT printf('PO-%06d', substr(max(number), 4) + 1) FROM orders")
          .at(0);
  const Date day = today();
  db.execute("INSERT INTO orders VALUES (?1, ?2, ?3, ?4, ?5, ?5, nullif(?6, ''))", number,
             supplier.code, in.plant, in.place ? OrderStatus::ordered : OrderStatus::draft, day,
             in.note);
  write_lines(db, number, supplier, in.lines);

  const Count lead_days = db.rows<Count>(
                                "SELECT max(lead_days) FROM order_lines JOIN materials ON code = "
                                "material WHERE number = ?",
                                number)
                              .at(0);
  db.execute("UPDATE orders SET due_date = ? WHERE number = ?",
             in.due_date.value_or(working_day(day, lead_days)), number);
  return load_order(db, number);
}

struct OrderChange {
  std::string number;
  std::optional<std::vector<NewLine>> lines;
  std::optional<Date> due_date;
  std::optional<std::string> note;
  bool place = false;
};

void describe(vitrine::Fields<OrderChange>& fields) {
  fields.add("number", &OrderChange::number, order_number());
  fields.add("lines", &OrderChange::lines,
             {.description = "They replace all the lines, which is possible until goods arrive.",
              .min_items = 1,
              .max_items = max_order_lines});
  fields.add("due_date", &OrderChange::due_date);
  fields.add("note", &OrderChange::note,
             {.description = "Empty text removes the note.", .max_length = max_note_length});
  fields.add("place", &OrderChange::place,
             {.title = "Place the order",
              .description = "Turn a draft into a placed order.",
              .required = false});
}

Order load_unfinished(Transaction& db, const std::string& number) {
  Order order = load_order(db, number);
  if (order.status == OrderStatus::received || order.status == OrderStatus::cancelled) {
    refuse("{} is {}, and can no longer be changed.", number, name_of(order.status));
  }
  return order;
}

Order update_purchase_order(Transaction& db, const OrderChange& in) {
  const Order order = load_unfinished(db, in.number);
  if (!in.lines && !in.due_date && !in.note && !in.place) {
    refuse("Nothing to change. Give lines, due_date, note or place.");
  }
  // A form sends back the date that it was filled with, which may have passed.
  if (in.due_date != order.due_date) check_due_date(in.due_date);
  if (in.lines) {
    if (!order.receipts.empty())
      refuse("lines: goods have arrived for {}, so its lines are fixed.", in.number);
    write_lines(db, in.number, find_source(db, order.supplier), *in.lines);
  }
  if (in.place && order.status == OrderStatus::draft) {
    check_due_date(in.due_date.value_or(order.due_date));
    db.execute("UPDATE orders SET status = 'ordered', order_date = ? WHERE number = ?", today(),
               in.number);
  }
  db.execute(R"(
    UPDATE orders SET due_date = coalesce(?, due_date), note = nullif(coalesce(?, note), '')
    WHERE number = ?)",
             in.due_date, in.note, in.number);
  return load_order(db, in.number);
}

struct Cancellation {
  std::string number;
  std::optional<std::string> reason;
};

void describe(vitrine::Fields<Cancellation>& fields) {
  fields.add("number", &Cancellation::number, order_number());
  fields.add("reason", &Cancellation::reason,
             {.description = "It is added to the order's note.", .max_length = max_note_length});
}

Order cancel_purchase_order(Transaction& db, const Cancellation& in) {
  Order order = load_unfinished(db, in.number);
  if (in.reason && !in.reason->empty()) {
    order.note = (order.note ? *order.note + '\n' : "") + "Cancelled: " + *in.reason;
  }
  db.execute("UPDATE orders SET status = 'cancelled', note = ? WHERE number = ?", order.note,
             in.number);
  return load_order(db, in.number);
}

}  // namespace

void add_purchasing_tools(Company& company) {
  company.tool(
      {.name = "create_purchase_order",
       .title = "Create a purchase order",
       .description =
           "Raise an order with one supplier, for delivery to one plant. Every material must be of "
           "the category that the supplier sells. It is a draft until it is placed.",
       .destructive = false,
       .idempotent = false},
      create_purchase_order);
  company.tool(
      {.name = "update_purchase_order",
       .title = "Change a purchase order",
       .description = "Change an order's lines, due date or note, or place a draft. What is left "
                      "out stays as it is. A received or cancelled order cannot be changed.",
       .destructive = false,
       .idempotent = true},
      update_purchase_order);
  company.tool({.name = "cancel_purchase_order",
                .title = "Cancel a purchase order",
                .description = "Cancel whatever an order has not yet delivered. Goods already "
                               "received stay in stock. This cannot be undone.",
                .destructive = true,
                .idempotent = true},
               cancel_purchase_order);
}

}  // namespace demo
