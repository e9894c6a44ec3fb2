#include "schema/compile/keywords.hpp"

#include <fmt/core.h>

#include <span>

#include "base/text.hpp"
#include "json/write.hpp"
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

class KeywordReader {
 public:
  KeywordReader(Compiler& compiler, const Location& schema, Node& node)
      : compiler_(compiler), schema_(schema), node_(node) {}

  void read() {
    const Dialect& dialect = schema_.resource->dialect;
    node_.refuses_all = schema_.value->is_false();
    if (const auto ref = keyword("$ref")) {
      node_.applicators.ref = compiler_.node(compiler_.target(*ref));
      if (dialect.ref_hides_siblings) return;
    }
    read_dynamic_ref();
    if (dialect.validation) {
      read_types();
      read_choices();
      read_number_rules();
      read_sizes();
      read_required();
    }
    if (dialect.applicator) {
      read_logic();
      read_items();
      read_properties();
      read_dependencies("dependentSchemas");
      read_dependencies("dependencies");
    }
    if (dialect.unevaluated) {
      node_.array.unevaluated = subschema("unevaluatedItems");
      node_.object.unevaluated = subschema("unevaluatedProperties");
    }
  }

 private:
  std::optional<Location> keyword(std::string_view name) const {
    return compiler_.keyword(schema_, name);
  }

  bool is_true(std::string_view name) const { return (*schema_.value)[name].is_true(); }

  const Node* subschema(std::string_view name) {
    const auto at = keyword(name);
    return at ? compiler_.node(*at) : nullptr;
  }

  Nodes subschemas(std::string_view name) {
    Nodes nodes;
    if (const auto list = keyword(name)) {
      for (const Location& at : compiler_.elements(*list)) nodes.push_back(compiler_.node(at));
    }
    return nodes;
  }

  std::vector<std::pair<std::string, Location>> members(std::string_view name) const {
    if (const auto at = keyword(name)) return compiler_.members(*at);
    return {};
  }

  std::vector<std::string> strings_at(const Location& list) const {
    std::vector<std::string> strings;
    for (const Location& at : compiler_.elements(list)) strings.push_back(string_at(at));
    return strings;
  }

  void read_count(std::string_view name, std::size_t& count) const {
    const auto at = keyword(name);
    if (!at) return;
    const Decimal number = number_at(*at);
    if (!number.is_integer() || number.sign() < 0) at->refuse("expected a whole number, 0 or more");
    count = at->value->integer().value_or(std::numeric_limits<std::int64_t>::max());
  }

  void read_dynamic_ref() {
    auto at = keyword("$dynamicRef");
    if (!at) at = keyword("$recursiveRef");
    if (!at) return;
    const Location target = compiler_.target(*at);
    node_.applicators.dynamic_ref = compiler_.node(target);
    std::string name = resolve_uri("", at->value->string()).fragment;
    if (target.resource->dynamic_anchors.contains(name)) {
      node_.applicators.dynamic_anchor = std::move(name);
    }
  }

  void read_types() {
    const auto type = keyword("type");
    if (!type || type->value->string() == "any") return;
    for (const Location& at :
         type->value->is_array() ? compiler_.elements(*type) : std::vector{*type}) {
      node_.types.add(type_at(at));
    }
    if (node_.types.empty()) type->refuse("expected at least one type");
    if (is_true("nullable")) node_.types.add(*Types::named("null"));
  }

  void read_choices() {
    if (const json::Value* only = schema_.value->find("const")) {
      node_.choices.push_back(choices_of({only, 1}));
    }
    if (const auto list = keyword("enum")) {
      if (!list->value->is_array()) list->refuse("expected an array");
      node_.choices.push_back(choices_of(list->value->array()));
    }
  }

  void read_number_rules() {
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

  void read_number_rule(std::string_view name, NumberRule::Kind kind) {
    const auto at = keyword(name);
    if (!at) return;
    Decimal operand = number_at(*at);
    if (kind == NumberRule::Kind::multiple_of &&
        (operand.sign() <= 0 || operand.significant_digits() > max_divisor_digits)) {
      at->refuse(
          fmt::format("expected a number above 0, of at most {} digits", max_divisor_digits));
    }
    node_.number.push_back({kind, std::move(operand), label(*at->value)});
  }

  void read_sizes() {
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

  void read_required() {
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

  void read_logic() {
    Applicators& applicators = node_.applicators;
    applicators.all_of = subschemas("allOf");
    applicators.any_of = alternatives("anyOf");
    applicators.one_of = alternatives("oneOf");
    applicators.negated = subschema("not");
    applicators.condition = subschema("if");
    if (!applicators.condition) return;
    applicators.then = subschema("then");
    applicators.otherwise = subschema("else");
  }

  Nodes alternatives(std::string_view name) {
    Nodes nodes = subschemas(name);
    if (nodes.empty() && keyword(name)) node_.refuses_all = true;
    return nodes;
  }

  void read_items() {
    const bool is_old_tuple = (*schema_.value)["items"].is_array();
    node_.array.prefix = subschemas(is_old_tuple ? "items" : "prefixItems");
    node_.array.rest = subschema(is_old_tuple ? "additionalItems" : "items");
    node_.array.contains = subschema("contains");
  }

  void read_properties() {
    ObjectRules& object = node_.object;
    for (const auto& [name, at] : members("properties")) {
      object.properties.emplace(name, compiler_.node(at));
    }
    for (const auto& [source, at] : members("patternProperties")) {
      object.patterns.emplace_back(compiler_.pattern(at, source), compiler_.node(at));
    }
    object.additional = subschema("additionalProperties");
    object.names = subschema("propertyNames");
  }

  void read_dependencies(std::string_view keyword_name) {
    for (const auto& [name, at] : members(keyword_name)) {
      if (at.value->is_array()) {
        node_.object.dependent_required.emplace_back(name, strings_at(at));
      } else {
        node_.object.dependent_schemas.emplace_back(name, compiler_.node(at));
      }
    }
  }

  Compiler& compiler_;
  const Location& schema_;
  Node& node_;
};

}  // namespace

void read_keywords(Compiler& compiler, const Location& schema, Node& node) {
  KeywordReader(compiler, schema, node).read();
}

}  // namespace vitrine::schema
