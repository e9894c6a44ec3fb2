#include <fmt/core.h>

#include <array>

#include "demo/seed/seed.hpp"

namespace demo {
namespace {

using std::chrono::days;
using std::chrono::sys_days;

constexpr std::array notes{
    "Deliver to gate 2 before noon.", "Mill certificates with the delivery, please.",
    "Part deliveries are fine.",      "긴급: 납기 준수 요망",
    "검사성적서 동봉 바랍니다.",      "분할 납품 가능",
};

// A material that a plant buys from a supplier.
struct Need {
  std::string supplier;
  Plant plant{};
  std::string material;
  Count reorder_point = 0;
  Count price = 0;
  Count lead_days = 0;
  StockStatus stock{};

  auto columns() {
    return std::tie(supplier, plant, material, reorder_point, price, lead_days, stock);
  }
};

// An order's age alone decides its state, so the data differs from day to day only in its dates.
OrderStatus status_at(Count age, Count lead_days, Dice& dice) {
  if (age <= 6 && dice.chance(35)) return OrderStatus::draft;
  if (dice.chance(4)) return OrderStatus::cancelled;
  const Count days_late = age - lead_days;
  if (days_late < 2) return OrderStatus::ordered;
  if (days_late > 14 || dice.chance(72)) return OrderStatus::received;
  return dice.chance(60) ? OrderStatus::partly_received : OrderStatus::ordered;
}

Date working_day_until(sys_days day) {
  while (working_day(day, 0) != day) --day;
  return day;
}

class History {
 public:
  History(Transaction& db, Dice& dice, Date last_day) : db_(db), dice_(dice), last_day_(last_day) {
    needs_ = db.rows<Need>(R"(
      SELECT m.supplier, s.plant, m.code, s.reorder_point, m.price, m.lead_days, s.status
      FROM stock s JOIN materials m ON m.code = s.material ORDER BY 1, 2, 3)");
  }

  void add_order(Count age) {
    const auto first = reason_to_order(age);
    const OrderStatus status = status_at(age, first->lead_days, dice_);
    const Date ordered = working_day_until(sys_days(last_day_) - days(age));
    const Date due = working_day(ordered, first->lead_days);
    const std::string number = fmt::format("PO-{:06}", ++last_number_);
    std::optional<std::string_view> note;
    if (dice_.chance(20)) note = dice_.one_of(notes);
    db_.execute("INSERT INTO orders VALUES (?, ?, ?, ?, ?, ?, ?)", number, first->supplier,
                first->plant, status, ordered, due, note);

    const auto last = first + std::min(dice_.between(2, 7), needs_.end() - first);
    for (auto need = first; need != last; ++need) {
      if (need->supplier != first->supplier || need->plant != first->plant) break;
      const Count quantity = need->reorder_point * dice_.between(1, 3);
      Count received = status == OrderStatus::received ? quantity : 0;
      if (status == OrderStatus::partly_received) {
        received = need == first ? quantity / 2 : quantity * dice_.between(0, 1);
      }
      db_.execute("INSERT INTO order_lines VALUES (?, ?, ?, ?, ?)", number, need->material,
                  quantity, received, need->price);
      if (received == 0) continue;
      db_.execute("INSERT INTO receipts VALUES (?, ?, ?, ?)", number, need->material, received,
                  due);
    }
  }

 private:
  // An order that is still on its way was raised for something that is short.
  std::vector<Need>::iterator reason_to_order(Count age) {
    auto need = needs_.begin() + dice_.between(0, std::ssize(needs_) - 1);
    const bool on_its_way = age < need->lead_days;
    while (on_its_way && (need->stock == StockStatus::ok || age >= need->lead_days)) {
      need = needs_.begin() + dice_.between(0, std::ssize(needs_) - 1);
    }
    return need;
  }

  Transaction& db_;
  Dice& dice_;
  Date last_day_;
  std::vector<Need> needs_;
  Count last_number_ = 4000;
};

}  // namespace

void seed_orders(Transaction& db, Dice& dice, Date last_day) {
  History history(db, dice, last_day);
  for (Count age = 365; age >= 0; --age) {
    for (Count left = dice.between(2, 5); left > 0; --left) history.add_order(age);
  }
}

void seed_budgets(Transaction& db, Date last_day) {
  db.execute(R"(
    INSERT INTO budgets
    SELECT plant, strftime('%Y-%m', ?1, 'start of month', '-5 months'), substr(?1, 1, 7),
      sum(iif(currency = 'USD', amount * ?2 / 100, amount)) / 2 / 10000000 * 10000000,
      date(?1, 'start of month', '-5 months', '-14 days', 'weekday 1')
    FROM order_totals GROUP BY plant)",
             last_day, won_per_dollar);
}

}  // namespace demo
