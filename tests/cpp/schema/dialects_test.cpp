#include "schema/check.hpp"

namespace vitrine::schema {
namespace {

using testing::HasSubstr;

TEST(Dialects, OnlyOldDraftsIgnoreWhatStandsBesideARef) {
  constexpr std::string_view schema =
      R"({"$ref": "#/definitions/a", "definitions": {"a": {}}, "minimum": 1})";
  EXPECT_EQ(check(schema, "0"), "must be at least 1");
  EXPECT_EQ(check(schema, "0", {.draft = Draft::draft_07}), "");
  EXPECT_EQ(check(R"({"$schema": "https://json-schema.org/draft-07/schema",)" +
                      std::string(schema.substr(1)),
                  "0"),
            "");
}

TEST(Dialects, KeywordsOfOtherDraftsAreEnforced) {
  expect_cases({
      {R"({"minimum": 0, "exclusiveMinimum": true, "maximum": 1, "exclusiveMaximum": false})", "1",
       "0", "must be greater than 0"},
      {R"({"required": true, "properties": {"a": {"required": true}, "b": {"required": false}}})",
       R"({"a": 1})", "{}", "a: is required"},
      {R"({"items": [{"type": "null"}], "additionalItems": false})", "[null]", "[null, 1]",
       "[1]: is not allowed"},
      {R"({"dependencies": {"a": ["b"]}})", "{}", R"({"a": 1})", "b: is required when a is given"},
      {R"({"type": "number", "nullable": true})", "null", "[]", "expected a number"},
      {R"({"$schema": "http://json-schema.org/draft-04/schema#", "items": {"$ref": "#n"}, "definitions": {"a": {"id": "#n", "type": "null"}}})",
       "[null]", "[1]", "[0]: expected null"},
      {R"({"$schema": "http://json-schema.org/draft-07/schema#", "prefixItems": [{"type": "null"}]})",
       "[null]", "[1]", "[0]: expected null"},
      {R"({"$schema": "https://json-schema.org/draft/2019-09/schema", "$recursiveAnchor": true, "$ref": "tree", "maxItems": 1,
          "$defs": {"t": {"$id": "tree", "$recursiveAnchor": true, "items": {"$recursiveRef": "#"}}}})",
       "[[1]]", "[[1, 2]]", "[0]: must have at most 1 item"},
  });
}

TEST(Dialects, WhatGeneratorsWriteForNothingIsNothing) {
  expect_cases({
      {R"({"type": "object", "properties": null, "required": null, "enum": null})", "{}", "1",
       "expected an object"},
      {R"({"type": "object", "properties": [], "additionalProperties": []})", R"({"a": 1})", "1",
       "expected an object"},
      {R"({"type": "any", "const": null, "$defs": {"unused": {"$ref": "#/none"}}})", "null", "1",
       "must be null"},
  });
}

TEST(Dialects, WhatHasNoPlainMeaningIsRefusedByPlace) {
  EXPECT_EQ(refusal(R"({"properties": {"a": {"type": "decimal"}}})"),
            R"(#/properties/a/type: "decimal" is not a type)");
  EXPECT_EQ(refusal(R"({"allOf": [{"minimum": "5"}]})"), "#/allOf/0/minimum: expected a number");
  EXPECT_EQ(refusal(R"({"required": "a"})"), "#/required: expected an array");
  EXPECT_EQ(refusal(R"({"$ref": "#/$defs/a"})"), R"(#/$ref: "#/$defs/a" is not in the schema)");
  EXPECT_THAT(refusal(R"({"$ref": "https://example.com/a"})"), HasSubstr("nothing is fetched"));
  EXPECT_THAT(refusal(R"({"$schema": "https://example.com/a"})"), HasSubstr("is not supported"));
  EXPECT_THAT(refusal(R"({"multipleOf": 0})"), HasSubstr("above 0"));
  EXPECT_THAT(refusal(R"({"maxLength": -1})"), HasSubstr("0 or more"));
  EXPECT_THAT(refusal("null"), HasSubstr("expected a schema"));
}

TEST(Dialects, PreloadedDocumentsServeReferencesAndVocabularies) {
  const Options options{
      .documents = std::make_shared<Documents>(
          Documents{{"urn:null", json::parse(R"({"type": "null"})")},
                    {"urn:lax", json::parse(R"({"$vocabulary": {"urn:optional": false}})")},
                    {"urn:strange", json::parse(R"({"$vocabulary": {"urn:needed": true}})")}})};
  EXPECT_EQ(check(R"({"$ref": "urn:null"})", "1", options), "expected null");
  EXPECT_EQ(check(R"({"$schema": "urn:lax", "type": "null"})", "1", options), "");
  EXPECT_THAT(refusal(R"({"$schema": "urn:strange"})", options), HasSubstr("is not supported"));
}

}  // namespace
}  // namespace vitrine::schema
