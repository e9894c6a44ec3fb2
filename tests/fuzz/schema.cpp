// A schema, and then any number of parts that are values to check.

#include "schema/schema.hpp"

#include <algorithm>

#include "fuzz.hpp"
#include "json/parse.hpp"

namespace vitrine {
namespace {

using fuzz::require;

std::optional<json::Value> parsed(std::string_view text) {
  try {
    return json::parse(text);
  } catch (const json::ParseError&) {
    return std::nullopt;
  }
}

constexpr std::chrono::milliseconds time_limit{100};

std::optional<schema::Schema> compiled(const json::Value& document) {
  try {
    return schema::Schema(document, {.time_limit = time_limit});
  } catch (const schema::InvalidSchema&) {
    return std::nullopt;
  }
}

// The same value, with the members of each object in the opposite order.
json::Value mirrored(const json::Value& value) {
  json::Array elements;
  for (const json::Value& element : value.array()) elements.push_back(mirrored(element));
  if (value.is_array()) return json::Value(std::move(elements));
  json::Object members;
  for (const auto& [key, member] : value.object()) members.push_back({key, mirrored(member)});
  std::ranges::reverse(members);
  return value.is_object() ? json::Value(std::move(members)) : value;
}

// Nothing if the check took so long that it may have been cut off.
std::optional<bool> verdict(const schema::Schema& schema, const json::Value& value) {
  const auto start = std::chrono::steady_clock::now();
  const auto problems = schema.validate(value);
  require(problems.size() <= 20, "at most 20 problems are told");
  for (const schema::Problem& problem : problems) {
    require(!problem.message.empty(), "a problem has a message");
    require(problem.pointer.empty() || problem.pointer.starts_with('/'), "a place is a pointer");
  }
  if (std::chrono::steady_clock::now() - start >= time_limit / 2) return std::nullopt;
  return problems.empty();
}

json::Value wrapped(const char* keyword, const json::Value& value) {
  return json::Value(json::Object{{keyword, value}});
}

}  // namespace

void fuzz_schema(std::string_view input) {
  const auto document = parsed(fuzz::take_part(input));
  const auto schema = document ? compiled(*document) : std::nullopt;
  if (!schema) return;
  while (!input.empty()) {
    const auto value = parsed(fuzz::take_part(input));
    if (!value) continue;
    const json::Value mirror = mirrored(*value);
    const auto first = verdict(*schema, *value);
    const auto second = verdict(*schema, mirror);
    require(!first || !second || first == second, "the order of members changes no verdict");
    require(schema->undeclared(*value).size() <= value->object().size(),
            "only members are undeclared");

    const auto constant = compiled(wrapped("const", *value));
    require(!constant || verdict(*constant, mirror).value_or(true), "a value equals itself");
  }
}

}  // namespace vitrine
