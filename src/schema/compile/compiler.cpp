#include "schema/compile/compiler.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "schema/compile/keywords.hpp"

namespace vitrine::schema {
namespace {

// PHP writes an empty object as [].
bool is_object(const json::Value& value) {
  return value.is_object() || (value.is_array() && value.array().empty());
}

}  // namespace

Compiler::Compiler(const json::Value& document, const Options& options, Graph& graph)
    : deadline_(options.time_limit), resolver_(document, options), graph_(graph) {}

void Compiler::compile(const json::Value& document, const Options& options, Graph& graph) {
  Compiler compiler(document, options, graph);
  compiler.node(compiler.resolver_.root());
  for (; !compiler.unfilled_.empty(); compiler.unfilled_.pop_front()) {
    const auto& [at, node] = compiler.unfilled_.front();
    compiler.check_time(at);
    node->dynamic_anchors = compiler.dynamic_anchors(*at.resource);
    KeywordReader(compiler, at, *node).read();
  }
}

std::optional<Location> Compiler::keyword(const Location& schema, std::string_view name) const {
  const json::Value& value = (*schema.value)[name];
  if (value.is_null()) return std::nullopt;
  return resolver_.child(schema, name, value);
}

std::vector<Location> Compiler::elements(const Location& array) const {
  if (!array.value->is_array()) array.refuse("expected an array");
  std::vector<Location> found;
  for (const json::Value& element : array.value->array()) {
    found.push_back(resolver_.child(array, std::to_string(found.size()), element));
  }
  return found;
}

std::vector<std::pair<std::string, Location>> Compiler::members(const Location& object) const {
  if (!is_object(*object.value)) object.refuse("expected an object");
  std::vector<std::pair<std::string, Location>> found;
  for (const auto& [key, value] : object.value->object()) {
    found.emplace_back(key, resolver_.child(object, key, value));
  }
  return found;
}

Location Compiler::target(const Location& reference) {
  if (!reference.value->is_string()) reference.refuse("expected a string");
  const std::string& text = reference.value->string();
  auto found = resolver_.find(resolve_uri(reference.resource->uri, text));
  if (!found) {
    reference.refuse(fmt::format("\"{}\" is not in the schema{}", base::abbreviate(text, 200),
                                 text.starts_with('#') ? "" : ", and nothing is fetched"));
  }
  return std::move(*found);
}

const Node* Compiler::node(const Location& schema) {
  if (const auto known = nodes_.find(schema.value); known != nodes_.end()) return known->second;
  if (!is_object(*schema.value) && !schema.value->is_boolean()) {
    schema.refuse("expected a schema: an object, true or false");
  }
  if (nodes_.size() >= limits::subschemas.get())
    schema.refuse("more subschemas than " + limits::subschemas.text());
  Node& added = graph_.nodes.emplace_back();
  nodes_.emplace(schema.value, &added);
  unfilled_.emplace_back(schema, &added);
  return &added;
}

const Pattern* Compiler::pattern(const Location& at, const std::string& source) {
  check_time(at);
  return &graph_.patterns.try_emplace(source, source).first->second;
}

const NodesByName* Compiler::dynamic_anchors(const Resource& resource) {
  if (resource.dynamic_anchors.empty()) return nullptr;
  const NodesByName*& known = dynamic_anchors_[&resource];
  if (!known) {
    NodesByName& anchors = graph_.dynamic_anchors.emplace_back();
    for (const auto& [name, at] : resource.dynamic_anchors) anchors.emplace(name, node(at));
    known = &anchors;
  }
  return known;
}

void Compiler::check_time(const Location& at) {
  if (deadline_.passed())
    at.refuse("the schema is too large to compile in " + limits::schema_time.text());
}

}  // namespace vitrine::schema
