#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "json/write.hpp"
#include "sdk/codec.hpp"

namespace vitrine::sdk {
namespace {

using detail::Kind;
using detail::Type;

json::Item item_of(const Type& type, void* object);

std::string date_text(std::chrono::year_month_day date) {
  const int year(date.year());
  if (!date.ok() || year < 0 || year > 9999) throw std::domain_error("the date is not valid");
  return fmt::format("{:04}-{:02}-{:02}", year, unsigned(date.month()), unsigned(date.day()));
}

json::Item time_item(std::chrono::sys_seconds time) {
  const auto day = std::chrono::floor<std::chrono::days>(time);
  // A year_month_day wraps around far beyond the years that date_text() admits.
  constexpr std::chrono::days reach(4'000'000);
  if (abs(day.time_since_epoch()) > reach) throw std::domain_error("the time is not valid");
  const std::chrono::hh_mm_ss clock(time - day);
  return fmt::format("{}T{:02}:{:02}:{:02}Z", date_text(day), clock.hours().count(),
                     clock.minutes().count(), clock.seconds().count());
}

json::Item real_item(double number) {
  if (!std::isfinite(number)) throw std::domain_error("the number is not finite");
  return number;
}

json::Item choice_item(const Type& type, std::int64_t value) {
  const auto choice = std::ranges::find(type.choices, value, &detail::Choice::value);
  if (choice == type.choices.end()) {
    throw std::domain_error(fmt::format("describe() gives no name to the value {}", value));
  }
  return choice->name;
}

json::Item list_item(const Type& type, void* list) {
  json::ArrayWriter writer;
  for (std::size_t index = 0; index < type.size(list); ++index) {
    writer.add(item_of(type.element(), type.at(list, index)));
  }
  return writer.finish();
}

json::Item map_item(const Type& type, void* map) {
  json::ObjectWriter writer;
  for (const std::string& key : type.keys(map)) {
    writer.add(key, item_of(type.element(), type.entry(map, key)));
  }
  return writer.finish();
}

json::Raw record_of(const Type& type, void* record) {
  json::ObjectWriter writer;
  for (const detail::Field& field : type.fields) {
    void* member = field.locate(record);
    if (field.type().kind == Kind::optional && field.type().size(member) == 0) continue;
    try {
      writer.add(field.name, item_of(field.type(), member));
    } catch (const std::domain_error& error) {
      throw std::domain_error(fmt::format("{}: {}", field.name, error.what()));
    }
  }
  return writer.finish();
}

json::Item item_of(const Type& type, void* object) {
  switch (type.kind) {
    case Kind::string:
      return *static_cast<const std::string*>(object);
    case Kind::boolean:
      return *static_cast<const bool*>(object);
    case Kind::integer:
      if (type.lowest == 0) return static_cast<std::uint64_t>(type.get(object));
      return type.get(object);
    case Kind::real:
      return real_item(*static_cast<const double*>(object));
    case Kind::decimal:
      return json::Value(json::Number{static_cast<const Decimal*>(object)->text()});
    case Kind::date:
      return date_text(*static_cast<const std::chrono::year_month_day*>(object));
    case Kind::time:
      return time_item(*static_cast<const std::chrono::sys_seconds*>(object));
    case Kind::json:
      return raw_of(*static_cast<const Json*>(object));
    case Kind::map:
      return map_item(type, object);
    case Kind::choice:
      return choice_item(type, type.get(object));
    case Kind::optional:
      if (type.size(object) == 0) return nullptr;
      return item_of(type.element(), type.at(object, 0));
    case Kind::list:
      return list_item(type, object);
    case Kind::record:
      break;
  }
  return record_of(type, object);
}

}  // namespace

json::Raw encode(const Type& type, void* object) {
  return json::to_raw(item_of(type, object));
}

}  // namespace vitrine::sdk
