// Finding purchase orders.
#include "demo/tools/arguments.hpp"
#include "demo/tools/company.hpp"
#include "demo/tools/order.hpp"
#include "demo/tools/paging.hpp"

namespace demo {
namespace {

struct OrderFilter : Paging {
  std::optional<Plant> plant;
  std::optional<OrderStatus> status;
  std::optional<std::string> supplier;
  std::optional<Date> from;
  std::optional<Date> to;
  bool overdue_only = false;
};

void describe(vitrine::Fields<OrderFilter>& fields) {
  fields.add("plant", &OrderFilter::plant);
  fields.add("status", &OrderFilter::status);
  fields.add("supplier", &OrderFilter::supplier, supplier_code());
  fields.add("from", &OrderFilter::from,
             {.title = "Ordered from", .description = "The first order date to include."});
  fields.add("to", &OrderFilter::to,
             {.title = "Ordered until", .description = "The last order date to include."});
  fields.add("overdue_only", &OrderFilter::overdue_only,
             {.description = "Only placed orders that are past their due date and not complete.",
              .required = false});
  add_paging(fields);
}

Page<OrderRow> list_purchase_orders(Transaction& db, const OrderFilter& in) {
  if (in.from && in.to && *in.to < *in.from) refuse("to: it is before from.");
  constexpr Listing orders{.name = "orders",
                           .key = "-substr(number, 4)",
                           .columns = OrderRow::sql_columns,
                           .from = R"(order_totals
        WHERE (?1 IS NULL OR plant = ?1) AND (?2 IS NULL OR status = ?2)
          AND (?3 IS NULL OR supplier = ?3)
          AND (?4 IS NULL OR order_date >= ?4) AND (?5 IS NULL OR order_date <= ?5)
          AND (NOT ?6 OR number IN (SELECT number FROM open_orders WHERE due_date < ?7)))"};
  return page_of<OrderRow>(db, orders, in, in.plant, in.status, in.supplier, in.from, in.to,
                           in.overdue_only, today());
}

struct OrderKey {
  std::string number;
};

void describe(vitrine::Fields<OrderKey>& fields) {
  fields.add("number", &OrderKey::number, order_number());
}

Order get_purchase_order(Transaction& db, const OrderKey& in) {
  return load_order(db, in.number);
}

}  // namespace

void add_order_tools(Company& company) {
  company.tool(
      {.name = "list_purchase_orders",
       .title = "Purchase orders",
       .description = "Find orders by date range, plant, status or supplier, newest first, "
                      "or only those that are overdue.",
       .read_only = true},
      list_purchase_orders);
  company.tool(
      {.name = "get_purchase_order",
       .title = "Purchase order",
       .description = "Show one purchase order, with its lines and the goods received so far.",
       .read_only = true},
      get_purchase_order);
}

}  // namespace demo
