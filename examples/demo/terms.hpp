#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vitrine/server.hpp>

// The company's vocabulary, which the database and the tools share.
namespace demo {

using Count = std::int64_t;
using Date = std::chrono::year_month_day;
using vitrine::Decimal;

enum class Plant { ulsan, changwon, gumi, pyeongtaek, gwangju, incheon };
enum class Category {
  fasteners,
  bearings,
  seals,
  piping,
  steel,
  castings,
  electrical,
  consumables,
  packaging,
};
enum class Currency { krw, usd };
enum class StockStatus { ok, low, out };
enum class SupplierStatus { active, on_hold };
enum class OrderStatus { draft, ordered, partly_received, received, cancelled };

// An enum's names, in the order of its values. They are the same in JSON and in the database.
using Names = std::span<const std::string_view>;
Names names_of(Plant);
Names names_of(Category);
Names names_of(Currency);
Names names_of(StockStatus);
Names names_of(SupplierStatus);
Names names_of(OrderStatus);

template <class Enum>
concept Named = requires(Enum value) { names_of(value); };

template <Named Enum>
std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

template <Named Enum>
void describe(vitrine::Choices<Enum>& choices) {
  int value = 0;
  for (const auto name : names_of(Enum())) choices.add(std::string(name), Enum(value++));
}

// Money is stored in won or in cents.
inline int decimals_of(Currency currency) {
  return currency == Currency::usd ? 2 : 0;
}

// The fixed rate at which the company values what it buys in dollars.
inline constexpr Count won_per_dollar = 1380;

// In Korea.
Date today();

// That many days later, or the Monday after if that is a weekend.
Date working_day(Date from, Count days_later);

std::string text_of(Date date);

}  // namespace demo
