#include <fmt/core.h>

#include <span>

#include "base/text.hpp"
#include "json/write.hpp"
#include "schema/compile/keywords.hpp"
#include "schema/equality.hpp"

namespace vitrine::schema {
namespace {

// Dividing costs the product of the two numbers' lengths.
constexpr std::size_t max_divisor_digits = 100;

std::string label(const json::Value& value) {
  return base::abbreviate(json::Item(value).text(), 80);
}

Decimal number_at(const Location& at) {
  if (!at.value->is_number()) at.refuse("expected a number");
  return Decimal(at.value->number_text());
}

const std::string& string_at(const Location& at) {
  if (!at.value->is_string()) at.refuse("expected a string");
  return at.value->string();
}

Types type_at(const Location& at) {
  const auto type = Types::named(string_at(at));
  if (!type) at.refuse(fmt::format("{} is not a type", label(*at.value)));
  return *type;
}

Choices choices_of(std::span<const json::Value> values) {
  Choices choices;
  for (const json::Value& value : values) {
    choices.keys.insert(equality_key(value));
    if (!value.is_null() || values.size() == 1) choices.labels.push_back(label(value));
  }
  return choices;
}

}  // namespace

std::vector<std::string> KeywordReader::strings_at(const Location& list) const {
  std::vector<std::string> strings;
  for (const Location& at : compiler_.elements(list)) strings.push_back(string_at(at));
  return strings;
}

void KeywordReader::read_count(std::string_view name, std::size_t& count) const {
  const auto at = keyword(name);
  if (!at) return;
  const Decimal number = number_at(*at);
  if (!number.is_integer() || number.sign() < 0) at->refuse("expected a whole number, 0 or more");
  count = at->value->integer().value_or(std::numeric_limits<std::int64_t>::max());
}

void KeywordReader::read_types() {
  const auto type = keyword("type");
  if (!type || type->value->string() == "any") return;
  for (const Location& at :
       type->value->is_array() ? compiler_.elements(*type) : std::vector{*type}) {
    node_.types.add(type_at(at));
  }
  if (node_.types.empty()) type->refuse("expected at least one type");
  if (is_true("nullable")) node_.types.add(*Types::named("null"));
}

void KeywordReader::read_choices() {
  if (const json::Value* only = schema_.value->find("const")) {
    node_.choices.push_back(choices_of({only, 1}));
  }
  if (const auto list = keyword("enum")) {
    if (!list->value->is_array()) list->refuse("expected an array");
    node_.choices.push_back(choices_of(list->value->array()));
  }
}

void KeywordReader::read_number_rules() {
  using enum NumberRule::Kind;
  // Up to draft-04, the exclusive keywords are flags on the other two.
  read_number_rule("minimum", is_true("exclusiveMinimum") ? above : at_least);
  read_number_rule("maximum", is_true("exclusiveMaximum") ? below : at_most);
  if (!(*schema_.value)["exclusiveMinimum"].is_boolean())
    read_number_rule("exclusiveMinimum", above);
  if (!(*schema_.value)["exclusiveMaximum"].is_boolean())
    read_number_rule("exclusiveMaximum", below);
  read_number_rule("multipleOf", multiple_of);
}

void KeywordReader::read_number_rule(std::string_view name, NumberRule::Kind kind) {
  const auto at = keyword(name);
  if (!at) return;
  Decimal operand = number_at(*at);
  if (kind == NumberRule::Kind::multiple_of &&
      (operand.sign() <= 0 || operand.significant_digits() > max_divisor_digits)) {
    at->refuse(fmt::format("expected a number above 0, of at most {} digits", max_divisor_digits));
  }
  node_.number.push_back({kind, std::move(operand), label(*at->value)});
}

void KeywordReader::read_sizes() {
  read_count("minLength", node_.length.min);
  read_count("maxLength", node_.length.max);
  read_count("minItems", node_.array.size.min);
  read_count("maxItems", node_.array.size.max);
  read_count("minContains", node_.array.contained.min);
  read_count("maxContains", node_.array.contained.max);
  read_count("minProperties", node_.object.size.min);
  read_count("maxProperties", node_.object.size.max);
  if (const auto at = keyword("pattern")) node_.pattern = compiler_.pattern(*at, string_at(*at));
  if (const auto at = keyword("uniqueItems")) {
    if (!at->value->is_boolean()) at->refuse("expected true or false");
    node_.array.unique = at->value->is_true();
  }
}

void KeywordReader::read_required() {
  // In draft-03, it is a flag on the property's own schema.
  if (const auto at = keyword("required"); at && !at->value->is_boolean()) {
    node_.object.required = strings_at(*at);
  }
  for (const auto& [name, property] : (*schema_.value)["properties"].object()) {
    if (property["required"].is_true()) node_.object.required.push_back(name);
  }
  for (const auto& [name, at] : members("dependentRequired")) {
    node_.object.dependent_required.emplace_back(name, strings_at(at));
  }
}

}  // namespace vitrine::schema
