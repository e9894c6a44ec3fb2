#include <fmt/core.h>

#include <algorithm>

#include "sdk/codec.hpp"
#include "sdk/digits.hpp"
#include "vitrine/server.hpp"

namespace vitrine::sdk {
namespace {

using detail::Kind;
using detail::Type;

std::optional<std::chrono::year_month_day> read_date(std::string_view text) {
  constexpr std::string_view layout = "0000-00-00";
  const auto fits = [](char c, char slot) { return slot == '-' ? c == '-' : c >= '0' && c <= '9'; };
  if (!std::ranges::equal(text, layout, fits)) return std::nullopt;
  const auto part = [text](std::size_t start, std::size_t size) {
    return *from_digits<int>(text.substr(start, size));
  };
  const auto date = std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2);
  return date.ok() ? std::optional(date) : std::nullopt;
}

template <class T>
T expect(const std::optional<T>& read, const std::string& path, std::string_view what) {
  if (!read) throw ToolError(fmt::format("Invalid arguments: {}: expected {}", path, what));
  return *read;
}

std::int64_t read_integer(const Type& type, const json::Value& value, const std::string& path) {
  constexpr std::uint64_t widest = std::numeric_limits<std::int64_t>::max();
  const auto highest = static_cast<std::int64_t>(std::min(type.highest, widest));
  auto number = value.integer();
  if (number && (*number < type.lowest || *number > highest)) number.reset();
  return expect(number, path, fmt::format("an integer from {} to {}", type.lowest, highest));
}

std::int64_t read_choice(const Type& type, const json::Value& value, const std::string& path) {
  const auto choice = std::ranges::find(type.choices, value.string(), &detail::Choice::name);
  return expect(choice == type.choices.end() ? std::nullopt : std::optional(choice->value), path,
                "one of the listed values");
}

void read(const Type& type, const json::Value& value, void* object, const std::string& path) {
  switch (type.kind) {
    case Kind::string:
      *static_cast<std::string*>(object) = value.string();
      break;
    case Kind::boolean:
      *static_cast<bool*>(object) = value.is_true();
      break;
    case Kind::integer:
      type.set(object, read_integer(type, value, path));
      break;
    case Kind::real:
      *static_cast<double*>(object) = expect(value.real(), path, "a number that fits a double");
      break;
    case Kind::decimal:
      *static_cast<Decimal*>(object) =
          expect(Decimal::parse(value.number_text()), path, "a number of at most 18 digits");
      break;
    case Kind::date:
      *static_cast<std::chrono::year_month_day*>(object) =
          expect(read_date(value.string()), path, "a date that exists, as YYYY-MM-DD");
      break;
    case Kind::choice:
      type.set(object, read_choice(type, value, path));
      break;
    case Kind::optional:
      type.resize(object, 1);
      read(type.element(), value, type.at(object, 0), path);
      break;
    case Kind::list:
      type.resize(object, value.array().size());
      for (std::size_t index = 0; index < value.array().size(); ++index) {
        read(type.element(), value.array()[index], type.at(object, index),
             fmt::format("{}[{}]", path, index));
      }
      break;
    case Kind::record:
      for (const detail::Field& field : type.fields) {
        if (const json::Value* member = value.find(field.name)) {
          read(field.type(), *member, field.locate(object),
               path.empty() ? field.name : path + '.' + field.name);
        }
      }
      break;
  }
}

}  // namespace

void decode(const Type& type, const json::Value& value, void* object) {
  read(type, value, object, "");
}

}  // namespace vitrine::sdk
