#include "library/boards/filters.hpp"

#include "screens/screens.hpp"

namespace vitrine::library {
namespace {

bool has_type(const json::Value& schema, std::string_view type) {
  return schema["type"].string() == type || schema["type"].lists(type);
}

// Without what only lets it be null.
const json::Value& plain(const json::Value& schema) {
  const json::Value* found = &schema;
  for (const char* const key : {"anyOf", "oneOf"}) {
    for (const json::Value& one : schema[key].array()) {
      if (found == &schema && !has_type(one, "null") && one["type"].is_string()) found = &one;
    }
  }
  return *found;
}

// A list takes a filter's value as its one item.
const json::Value& scalar_of(const json::Value& property) {
  return has_type(plain(property), "array") ? plain(plain(property)["items"]) : plain(property);
}

std::optional<Fillable::Kind> kind_of(const json::Value& scalar) {
  using enum Fillable::Kind;
  if (has_type(scalar, "string")) return scalar["format"].string() == "date" ? date : text;
  if (has_type(scalar, "number") || has_type(scalar, "integer")) return number;
  if (has_type(scalar, "boolean")) return boolean;
  return scalar["enum"].strings().empty() ? std::nullopt : std::optional(text);
}

// What does not fit its type stays text, and the gate then names the argument.
json::Raw argument_of(const json::Value& property, const std::string& value) {
  const auto kind = kind_of(scalar_of(property));
  const bool is_literal = kind == Fillable::Kind::number || kind == Fillable::Kind::boolean;
  const json::Raw scalar =
      (is_literal ? json::Raw::try_parse(value) : std::nullopt).value_or(json::to_raw(value));
  return has_type(plain(property), "array") ? json::array({scalar}) : scalar;
}

std::shared_ptr<const upstream::Tool> tool_of(const Read& leaf, upstream::Catalogue& catalogue,
                                              const access::Access& access) {
  const upstream::Server server = catalogue.find(access, leaf.server);
  auto tool = server ? server->tools().find(leaf.tool) : nullptr;
  return tool && access.admits(leaf.server, *tool) ? tool : nullptr;
}

// A filter's value is stored in the clear and shared, so none is for a secret.
json::Object fillable_properties(const upstream::Tool& tool) {
  json::Object properties =
      screens::form_schema(tool.definition.value())["properties"].value().object();
  std::erase_if(properties, [&](const json::Member& property) {
    return !kind_of(scalar_of(property.value)) ||
           audit::Redaction(json::object({{property.key, "a value"}}),
                            tool.definition["inputSchema"])
               .has_secrets();
  });
  return properties;
}

}  // namespace

std::vector<Fillable> fillable_in(const Board& board, upstream::Catalogue& catalogue,
                                  const access::Access& access) {
  std::set<std::shared_ptr<const upstream::Tool>> tools;
  for (const Tile& tile : board.tiles) {
    for (const Read& leaf : tile.read.leaves()) tools.insert(tool_of(leaf, catalogue, access));
  }
  tools.erase(nullptr);
  std::map<std::string, std::pair<int, Fillable>> counted;
  for (const auto& tool : tools) {
    for (const auto& [argument, property] : fillable_properties(*tool)) {
      const json::Value& scalar = scalar_of(property);
      auto& [count, fillable] = counted[argument];
      if (count++ == 0) fillable = {argument, property["title"].string(), kind_of(scalar).value()};
      for (const std::string& option : scalar["enum"].strings()) {
        if (std::ranges::count(fillable.options, option) == 0) fillable.options.push_back(option);
      }
    }
  }
  std::multimap<int, Fillable, std::greater<>> ranked;
  for (const auto& [argument, entry] : counted) ranked.insert(entry);
  return results::mapped(ranked, [](const auto& entry) { return entry.second; });
}

Task<Filled> fill(calls::Services services, access::Access access, Read read, FilterValues values) {
  std::erase_if(values, [](const auto& filter) { return filter.second.empty(); });
  if (values.empty()) co_return Filled{std::move(read)};
  for (const Read& leaf : read.leaves()) {
    if (const upstream::Server server = services.catalogue.find(access, leaf.server))
      co_await server->ready();
  }
  Filled filled;
  filled.read = read.with_leaves([&](Read leaf) {
    const auto tool = tool_of(leaf, services.catalogue, access);
    const json::Value properties(tool ? fillable_properties(*tool) : json::Object());
    for (const auto& [argument, value] : values) {
      if (!properties.find(argument)) continue;
      leaf.arguments = leaf.arguments.with(argument, argument_of(properties[argument], value));
      leaf.relative = leaf.relative.without({argument});
      filled.by.insert(argument);
    }
    return leaf;
  });
  co_return filled;
}

}  // namespace vitrine::library
