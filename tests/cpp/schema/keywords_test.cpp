#include <fmt/core.h>

#include <random>

#include "schema/check.hpp"
#include "schema/decimal.hpp"

namespace vitrine::schema {
namespace {

TEST(Keywords, Scalars) {
  expect_cases({
      {R"({"type": "number"})", "1.5", R"("1.5")", "expected a number"},
      {R"({"type": ["integer", "null"]})", "2.0", "2.5", "expected a whole number"},
      {R"({"type": ["string", "boolean"]})", "true", "1", "expected text, true or false"},
      {R"({"type": "string", "enum": ["a", "b"]})", R"("a")", "1", R"(must be one of: "a", "b")"},
      {R"({"const": {"a": 1, "b": [2]}})", R"({"b": [2.0], "a": 1})", "{}",
       R"(must be {"a":1,"b":[2]})"},
      {R"({"minimum": 1})", "1", "0.99", "must be at least 1"},
      {R"({"exclusiveMaximum": -1})", "-1.1", "-1", "must be less than -1"},
      {R"({"maxLength": 2})", R"("한😀")", R"("abc")", "must have at most 2 characters"},
      {R"({"minLength": 1, "format": "date"})", R"("x")", R"("")", "must not be empty"},
      {R"({"pattern": "^\\d+$"})", "true", R"("x")", R"(must match the pattern ^\d+$)"},
  });
}

TEST(Keywords, Arrays) {
  expect_cases({
      {R"({"minItems": 2, "maxItems": 2})", "[1, 2]", "[1]", "must have exactly 2 items"},
      {R"({"uniqueItems": true})", R"([1, "1", true, [1]])", "[1, 2, 10e-1]",
       "[2]: repeats an earlier item"},
      {R"({"prefixItems": [{"type": "null"}], "items": false})", "[null]", "[1, 2]",
       "[0]: expected null; [1]: is not allowed"},
      {R"({"contains": {"const": 1}})", "[2, 1]", "[2]", "must have a matching item"},
      {R"({"contains": {"const": 1}, "maxContains": 1})", "[1]", "[1, 1]",
       "must have exactly 1 matching item"},
      {R"({"allOf": [{"prefixItems": [true]}], "unevaluatedItems": false})", "[1]", "[1, 2]",
       "[1]: is not allowed"},
  });
}

TEST(Keywords, Objects) {
  expect_cases({
      {R"({"properties": {"a": {"required": ["b"]}}})", "{}", R"({"a": {}})", "a.b: is required"},
      {R"({"patternProperties": {"^x": true}, "additionalProperties": false})", R"({"x1": 1})",
       R"({"y": 1})", "y: is not a known field"},
      {R"({"dependentRequired": {"to": ["from"]}})", "{}", R"({"to": 1})",
       "from: is required when to is given"},
      {R"({"dependentSchemas": {"a": {"maxProperties": 1}}})", R"({"a": 1})", R"({"a": 1, "b": 1})",
       "must have at most 1 field"},
      {R"({"propertyNames": {"maxLength": 1}})", R"({"a": 1})", R"({"ab": 1})",
       "ab: has a name that is not allowed: must have at most 1 character"},
      {R"({"anyOf": [{"properties": {"a": {"const": 1}}}, true], "unevaluatedProperties": false})",
       R"({"a": 1})", R"({"a": 2})", "a: is not a known field"},
      {R"({"if": {"required": ["a"]}, "then": {"required": ["b"]}, "else": {"required": ["c"]}})",
       R"({"c": 1})", R"({"a": 1})", "b: is required"},
      {R"({"not": {"required": ["a", "b"]}})", R"({"a": 1})", R"({"a": 1, "b": 1})",
       "b: is not allowed together with the other fields"},
  });
}

TEST(Keywords, References) {
  expect_cases({
      {R"({"properties": {"a/b c": {"type": "null"}, "d": {"$ref": "#/properties/a~1b%20c"}}})",
       R"({"d": null})", R"({"d": 1})", "d: expected null"},
      {R"({"$id": "http://h/a/b", "$ref": "../c#n", "$defs": {"c": {"$id": "/c", "$anchor": "n", "type": "null"}}})",
       "null", "1", "expected null"},
      {R"({"$ref": "list", "$defs": {"mine": {"$dynamicAnchor": "T", "type": "null"},
          "list": {"$id": "list", "items": {"$dynamicRef": "#T"}, "$defs": {"any": {"$dynamicAnchor": "T"}}}}})",
       "[null]", "[1]", "[0]: expected null"},
  });
}

TEST(Numbers, AreExactAtAnySize) {
  expect_cases({
      {R"({"maximum": 9007199254740992})", "9007199254740992", "9007199254740993",
       "must be at most 9007199254740992"},
      {R"({"const": 9007199254740993})", "9007199254740993.0", "9007199254740992",
       "must be 9007199254740993"},
      {R"({"multipleOf": 0.01})", "19.99", "19.991", "must be a multiple of 0.01"},
      {R"({"multipleOf": 1024, "type": "integer"})", "1e999999999", "1e9",
       "must be a multiple of 1024"},
      {R"({"multipleOf": 3})", "3e999999999", "1e999999999", "must be a multiple of 3"},
      {R"({"exclusiveMinimum": 0})", "1e-999999999", "-0.0", "must be greater than 0"},
      {R"({"multipleOf": 100000000000000000000003})", "700000000000000000000021",
       "700000000000000000000022", "must be a multiple of 100000000000000000000003"},
  });
}

TEST(Numbers, AgreeWithIntegerArithmeticHoweverTheyAreWritten) {
  std::mt19937 random(1);
  const auto in_thousandths = [&](int number) {
    if (random() % 2 == 0) return Decimal(fmt::format("{}.00E-3", number));
    return Decimal(
        fmt::format("{}{}.{:03}", number < 0 ? "-" : "", abs(number) / 1000, abs(number) % 1000));
  };
  for (int i = 0; i < 5000; ++i) {
    const int a = (static_cast<int>(random() % 201) - 100) * (i % 2 == 0 ? 1 : 250);
    const int b = static_cast<int>(random() % 201) - 100;
    ASSERT_EQ(in_thousandths(a) <=> in_thousandths(b), a <=> b) << a << ' ' << b;
    ASSERT_EQ(in_thousandths(a).canonical() == in_thousandths(b).canonical(), a == b);
    ASSERT_EQ(in_thousandths(a).is_integer(), a % 1000 == 0) << a;
    if (b != 0) ASSERT_EQ(in_thousandths(a).is_multiple_of(in_thousandths(b)), a % b == 0);
  }
}

TEST(Problems, NameTheFieldAndNotItsValue) {
  const Schema schema(json::parse(
      R"({"additionalProperties": {"items": {"properties": {"price": {"type": "number"}}}}})"));
  const auto problems = schema.validate(json::parse(R"({"lines": [{}, {}, {"price": "s3cret"}]})"));
  ASSERT_EQ(describe(problems), "lines[2].price: expected a number");
  EXPECT_EQ(problems[0].pointer, "/lines/2/price");
}

TEST(Problems, OfAUnionAreThoseOfTheBranchThatWasMeant) {
  constexpr std::string_view payment = R"({"unevaluatedProperties": false, "oneOf": [
    {"properties": {"kind": {"const": "cash"}}, "required": ["kind"]},
    {"properties": {"kind": {"const": "card"}, "card": {"required": ["no", "cvc"]}},
     "required": ["kind", "card"]}]})";
  constexpr std::string_view cash = R"({"kind": "cash"})";
  expect_cases({
      {R"({"anyOf": [{"type": "null"}, {"type": "number", "minimum": 1}]})", "null", "0",
       "must be at least 1"},
      {R"({"anyOf": [{"type": "null"}, {"type": "number"}]})", "1", "[]", "expected a number"},
      {R"({"anyOf": [{"not": {}}, {"type": "number"}]})", "1", "[]", "expected a number"},
      {R"({"anyOf": [{"enum": ["a", "b"]}, {"type": "null"}]})", "null", "1",
       R"(must be one of: "a", "b")"},
      {R"({"oneOf": [{"const": 1, "title": "One"}, {"const": 2}]})", "1", "3",
       "must be one of: 1, 2"},
      {R"({"anyOf": [{"type": "number"}, {"const": "auto"}]})", "1", "[]",
       R"(expected a number, or "auto")"},
      {R"({"anyOf": [{"type": "null"}, {"items": {"items": {"type": "null"}}}]})", "[]", "[[1]]",
       "[0][0]: expected null"},
      {R"({"anyOf": [{"required": ["id"]}, {"required": ["name"]}]})", R"({"id": 1})", "{}",
       "needs one of these fields: id, name"},
      {R"({"oneOf": [{"minimum": 1}, {"maximum": 2}]})", "3", "1",
       "fits more than one of the alternatives"},
      {payment, cash, R"({"kind": "card", "card": {}})",
       "card.no: is required; card.cvc: is required"},
      {payment, cash, R"({"kind": "gold"})", R"(kind: must be one of: "cash", "card")"},
      {payment, cash, "{}", "kind: is required"},
  });
}

std::string undeclared(std::string_view schema) {
  return describe(
      Schema(json::parse(schema)).undeclared(json::parse(R"({"a": {"z": 1}, "b": 1})")));
}

TEST(Undeclared, LooksThroughEveryBranch) {
  for (const auto* declares_a :
       {R"({"properties": {"a": {"properties": {"b": {}}}}})", R"({"required": ["a"]})",
        R"({"patternProperties": {"^a": {}}, "additionalProperties": false})",
        R"({"$ref": "#/$defs/x", "$defs": {"x": {"required": ["a"], "$ref": "#"}}})",
        R"({"allOf": [{"anyOf": [{"oneOf": [{"required": ["a"]}]}]}]})",
        R"({"if": true, "else": {"required": ["a"]}, "not": {"required": ["b"]}})",
        R"({"dependentSchemas": {"c": {"required": ["a"]}}})"}) {
    EXPECT_EQ(undeclared(declares_a), "b: is not a known field") << declares_a;
  }
}

TEST(Undeclared, RefusesNothingIfNoneIsDeclaredOrMoreAreAdmitted) {
  for (const auto* open : {"true", R"({"type": "object", "properties": {}})",
                           R"({"required": ["a"], "additionalProperties": true})",
                           R"({"required": ["a"], "allOf": [{"unevaluatedProperties": {}}]})"}) {
    EXPECT_EQ(undeclared(open), "") << open;
  }
}

}  // namespace
}  // namespace vitrine::schema
