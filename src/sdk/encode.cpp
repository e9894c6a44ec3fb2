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

void write(json::Writer& out, const Type& type, void* object);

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

void write_list(json::Writer& out, const Type& type, void* list) {
  const Type& element = type.element();
  out.open('[');
  for (std::size_t index = 0; index < type.size(list); ++index)
    write(out, element, type.at(list, index));
  out.close(']');
}

void write_map(json::Writer& out, const Type& type, void* map) {
  out.open('{');
  for (const std::string& key : type.keys(map)) {
    out.key(key);
    write(out, type.element(), type.entry(map, key));
  }
  out.close('}');
}

void write_record(json::Writer& out, const Type& type, void* record) {
  out.open('{');
  for (const detail::Field& field : type.fields) {
    void* member = field.locate(record);
    const Type& its = field.type();
    if (its.kind == Kind::optional && its.size(member) == 0) continue;
    out.key(field.name);
    try {
      write(out, its, member);
    } catch (const std::domain_error& error) {
      throw std::domain_error(fmt::format("{}: {}", field.name, error.what()));
    }
  }
  out.close('}');
}

void write(json::Writer& out, const Type& type, void* object) {
  switch (type.kind) {
    case Kind::string:
      return out.string(*static_cast<const std::string*>(object));
    case Kind::boolean:
      return out.value(*static_cast<const bool*>(object));
    case Kind::integer:
      if (type.lowest == 0) return out.value(static_cast<std::uint64_t>(type.get(object)));
      return out.value(type.get(object));
    case Kind::real:
      return out.value(real_item(*static_cast<const double*>(object)));
    case Kind::decimal:
      return out.value(json::Value(json::Number{static_cast<const Decimal*>(object)->text()}));
    case Kind::date:
      return out.string(date_text(*static_cast<const std::chrono::year_month_day*>(object)));
    case Kind::time:
      return out.value(time_item(*static_cast<const std::chrono::sys_seconds*>(object)));
    case Kind::json:
      return out.value(raw_of(*static_cast<const Json*>(object)));
    case Kind::map:
      return write_map(out, type, object);
    case Kind::choice:
      return out.value(choice_item(type, type.get(object)));
    case Kind::optional:
      if (type.size(object) == 0) return out.value(nullptr);
      return write(out, type.element(), type.at(object, 0));
    case Kind::list:
      return write_list(out, type, object);
    case Kind::record:
      return write_record(out, type, object);
  }
}

}  // namespace

json::Raw encode(const Type& type, void* object) {
  json::Writer out;
  write(out, type, object);
  return out.finish();
}

}  // namespace vitrine::sdk
