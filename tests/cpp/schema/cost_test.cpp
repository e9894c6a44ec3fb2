#include <fmt/format.h>

#include "schema/check.hpp"

namespace vitrine::schema {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

// For work that must finish, in an unoptimised build too.
const Options patient{.time_limit = std::chrono::seconds(60)};
// For work that never would.
const Options hasty{.time_limit = std::chrono::milliseconds(100)};

// Joins copies of a format, in which {0} is the index and {1} the next.
std::string repeat(std::string_view format, int count, std::string_view separator = ",") {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text.append(i == 0 ? "" : separator).append(fmt::format(fmt::runtime(format), i, i + 1));
  }
  return text;
}

// Each definition is `link`, which refers to the next. The last is `false`.
std::string chain(std::string_view link, int length) {
  return fmt::format(R"({{"$ref": "#/$defs/0", "$defs": {{{}, "{}": false}}}})",
                     repeat(R"("{0}": )" + std::string(link), length), length);
}

TEST(Cost, AZeroIsZeroWhateverItsExponent) {
  for (const auto* zero : {"0e999999999", "-0.0E+999999999", "0e-999999999"}) {
    SCOPED_TRACE(zero);
    EXPECT_EQ(check(R"({"type": "integer", "const": 0, "multipleOf": 0.7, "maximum": 0})", zero),
              "");
    EXPECT_EQ(check(R"({"exclusiveMinimum": 0})", zero), "must be greater than 0");
    EXPECT_EQ(check(fmt::format(R"({{"minimum": {}}})", zero), "1e-9"), "");
    EXPECT_NE(check(R"({"uniqueItems": true})", fmt::format("[0, {}]", zero)), "");
  }
}

TEST(Cost, AnExponentBeyond32BitsIsRefusedBeforeItIsValidated) {
  for (const auto* number : {"0e99999999999", "1e99999999999", "1e-99999999999"}) {
    EXPECT_THAT([&] { check("{}", number); },
                testing::ThrowsMessage<json::ParseError>(HasSubstr("exponent overflow")));
  }
}

TEST(Cost, AReferenceLoopIsCutOff) {
  for (const auto* loop :
       {R"({"$ref": "#"})", R"({"not": {"$ref": "#"}})",
        R"({"anyOf": [{"$ref": "#"}, {"$ref": "#"}], "unevaluatedItems": false})",
        R"({"dependentSchemas": {"a": {"$ref": "#"}}})"}) {
    EXPECT_THAT(check(loop, R"({"a": 1})", patient), HasSubstr("refers to itself endlessly"));
  }
}

TEST(Cost, ALongChainOfReferencesTakesNoStack) {
  EXPECT_THAT(check(chain(R"({{"$ref": "#/$defs/{1}"}})", 3000), "1", patient),
              HasSubstr("nests too deeply"));
}

TEST(Cost, AnExponentialSchemaIsCutOff) {
  const auto schema =
      chain(R"({{"anyOf": [{{"$ref": "#/$defs/{1}"}}, {{"$ref": "#/$defs/{1}"}}]}})", 60);
  EXPECT_EQ(check(schema, "1", hasty), "cannot be checked: it takes too long, over 500 ms");
}

TEST(Cost, ARecursiveUnionIsCheckedAndExplainedAtTheGreatestDepth) {
  const auto schema = fmt::format(
      R"({{"oneOf": [{{"type": "number"}}, {}]}})",
      repeat(
          R"({{"type": "object", "properties": {{"of": {{"$ref": "#"}}, "op": {{"const": {0}}}}}}})",
          4));
  constexpr int depth = json::max_depth;
  const auto nested = [](const std::string& leaf) {
    return repeat(R"({{"of":)", depth, "") + leaf + repeat(R"(,"op":3}})", depth, "");
  };
  EXPECT_EQ(check(schema, nested("1"), patient), "");
  EXPECT_EQ(check(schema, nested("true"), patient),
            repeat("of", depth, ".") + ": expected an object or a number");
}

TEST(Cost, APatternThatBacktracksOrRescansIsCutOff) {
  const auto text = '"' + std::string(200'000, 'a') + "!b\"";
  for (const auto* pattern : {"^(a+)+$", "(?=a*!b$)a*+b"}) {
    EXPECT_THAT(check(fmt::format(R"({{"not": {{"pattern": "{}"}}}})", pattern), text, hasty),
                EndsWith("takes too long, over 500 ms"));
  }
}

TEST(Cost, APatternTakesAMegabyteOfBase64) {
  EXPECT_EQ(check(R"({"pattern": "^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==)?$"})",
                  '"' + std::string(1'000'000, 'Q') + '"', patient),
            "");
}

TEST(Cost, ManyItemsAreComparedWithoutPairingThem) {
  EXPECT_EQ(check(R"({"uniqueItems": true})", '[' + repeat("{0}", 100'000) + ",7.0]", patient),
            "[100000]: repeats an earlier item");
}

TEST(Cost, ManyMembersAreFoundWithoutSearching) {
  const auto schema = R"({"required": [)" + repeat(R"("k{1}")", 100'000) + "]}";
  EXPECT_EQ(check(schema, '{' + repeat(R"("k{0}": 1)", 100'000) + '}', patient),
            "k100000: is required");
}

TEST(Cost, OnlyTheFirstProblemsAndChoicesAreListed) {
  const auto object = json::parse('{' + repeat(R"("k{0}": 1)", 1000) + '}');
  EXPECT_EQ(Schema(json::parse(R"({"additionalProperties": false})")).validate(object).size(), 20);
  EXPECT_EQ(Schema(json::parse(R"({"required": ["a"]})")).undeclared(object).size(), 20);
  EXPECT_THAT(check(R"({"enum": [)" + repeat("{0}", 1000) + "]}", "-1"), EndsWith("18, 19, …"));
}

TEST(Cost, CompilingIsCutOffToo) {
  EXPECT_THAT(refusal("{}", {.time_limit = {}}), HasSubstr("too large to compile"));
}

}  // namespace
}  // namespace vitrine::schema
