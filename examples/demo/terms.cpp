#include "demo/terms.hpp"

#include <fmt/core.h>

#include <array>

namespace demo {

using namespace std::string_view_literals;

Names names_of(Plant) {
  static constexpr std::array names{"Ulsan"sv,      "Changwon"sv, "Gumi"sv,
                                    "Pyeongtaek"sv, "Gwangju"sv,  "Incheon"sv};
  return names;
}

Names names_of(Category) {
  static constexpr std::array names{"fasteners"sv,  "bearings"sv,    "seals"sv,
                                    "piping"sv,     "steel"sv,       "castings"sv,
                                    "electrical"sv, "consumables"sv, "packaging"sv};
  return names;
}

Names names_of(Currency) {
  static constexpr std::array names{"KRW"sv, "USD"sv};
  return names;
}

Names names_of(StockStatus) {
  static constexpr std::array names{"ok"sv, "low"sv, "out"sv};
  return names;
}

Names names_of(SupplierStatus) {
  static constexpr std::array names{"active"sv, "on_hold"sv};
  return names;
}

Names names_of(OrderStatus) {
  static constexpr std::array names{"draft"sv, "ordered"sv, "partly_received"sv, "received"sv,
                                    "cancelled"sv};
  return names;
}

Date today() {
  constexpr std::chrono::hours ahead_of_utc(9);
  return std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now() + ahead_of_utc);
}

Date working_day(Date from, Count days_later) {
  auto day = std::chrono::sys_days(from) + std::chrono::days(days_later);
  while (std::chrono::weekday(day).iso_encoding() > 5) ++day;
  return day;
}

std::string text_of(Date date) {
  return fmt::format("{:04}-{:02}-{:02}", int(date.year()), unsigned(date.month()),
                     unsigned(date.day()));
}

}  // namespace demo
