#include <fmt/core.h>
#include <gmock/gmock.h>

#include <limits>

#include "json/parse.hpp"
#include "json/write.hpp"

namespace vitrine::json {
namespace {

using testing::HasSubstr;

constexpr std::string_view exact =
    R"({"z":9007199254740993,"2":123456789012345678901234567890,"1":19.90,)"
    R"("a":[1e400,-0,0.30000000000000004,{}],"s":"한\"글"})";

ParseError document_error(std::string_view text) {
  try {
    parse_document(text);
  } catch (const ParseError& error) {
    return error;
  }
  return {"no error", 0};
}

TEST(Json, KeepsDigitsAndKeyOrder) {
  EXPECT_EQ(Raw::parse(exact).text(), exact);
  EXPECT_EQ(to_raw(parse(exact)).text(), exact);
}

TEST(Json, SlicesWithoutRewriting) {
  const Raw raw = Raw::parse(exact);
  EXPECT_EQ(raw["2"].text(), "123456789012345678901234567890");
  EXPECT_EQ(raw["s"].text(), R"("한\"글")");
  EXPECT_TRUE(raw["missing"]["deeper"].is_null());
  std::vector<std::string_view> elements;
  for (const Raw& element : raw["a"].elements()) elements.push_back(element.text());
  EXPECT_THAT(elements, testing::ElementsAre("1e400", "-0", "0.30000000000000004", "{}"));
  EXPECT_TRUE(Raw::parse("[ ]").elements().empty());
}

TEST(Json, PutsPrettyTextOnOneLine) {
  EXPECT_EQ(Raw::parse("{\r\n \"a b\" : [ 1 ,\n 2 ]\n}\n").text(), R"({"a b":[1,2]})");
}

TEST(Json, ReplacesAMemberInPlace) {
  const Raw raw = Raw::parse(R"({"a":1.0,"b":2})");
  EXPECT_EQ(raw.with("a", array()).text(), R"({"a":[],"b":2})");
  EXPECT_EQ(raw.with("c", Raw()).text(), R"({"a":1.0,"b":2,"c":null})");
}

TEST(Json, RefusesWhatIsNotJson) {
  for (const char* text : {"", " ", "{", "[1,]", "01", "1 2", "{\"a\":tru}", "\"\xff\"", "NaN"}) {
    EXPECT_THROW(Raw::parse(text), ParseError) << text;
  }
}

TEST(Json, RefusesAtOnceAnExponentThatCouldNotBeReadLater) {
  for (const char* text : {"0e2147483648", "[12345678901,1E-9999999999]", "0.0e+77777777777777"}) {
    EXPECT_THROW(Raw::parse(text), ParseError) << text;
  }
  for (const char* text : {"1e-400", "1e00000000001", "-12345678901", R"("e9999999999")"}) {
    EXPECT_EQ(Item(Raw::parse(text).value()).text(), text);
  }
}

TEST(Json, LimitsNesting) {
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '[') + "1" + std::string(depth, ']');
  };
  EXPECT_TRUE(Raw::parse(nested(max_depth)).value().is_array());
  EXPECT_THROW(Raw::parse(nested(max_depth + 1)), ParseError);
  EXPECT_THROW(Raw::parse(nested(1'000'000)), ParseError);
}

TEST(Json, MendsBadBytesAndHalfAnEmoji) {
  EXPECT_EQ(Raw::parse_mending("[\"a\xc7\",1]").text(), "[\"a\uFFFD\",1]");
  EXPECT_EQ(Raw::parse_mending(R"("\ud83d\ude00 \\ud83d \ud83d")").value().string(),
            "😀 \\ud83d \uFFFD");
  EXPECT_THROW(Raw::parse_mending("banner"), ParseError);
}

TEST(Json, RepeatedKeysLoseOrAreRefused) {
  std::string many = "{";
  for (int i = 0; i < 40; ++i) many += fmt::format(R"("k{}":{},)", i, i);
  for (const std::string& text : {std::string(R"({"k3":1,"k\u0033":7})"), many + R"("k3":7})"}) {
    EXPECT_EQ(parse(text)["k3"].integer(), 7);
    EXPECT_EQ(Raw::parse(text)["k3"].text(), "7");
    EXPECT_THROW(parse(text, RepeatedKeys::refuse), ParseError);
  }
}

TEST(Json, ReadsWholeNumbersExactly) {
  EXPECT_EQ(parse("9007199254740993").integer(), 9007199254740993);
  EXPECT_EQ(parse("9007199254740993.00").integer(), 9007199254740993);
  EXPECT_EQ(parse("1e3").integer(), 1000);
  for (const char* text : {"1.5", "9223372036854775808", "1e30", "\"1\""}) {
    EXPECT_EQ(parse(text).integer(), std::nullopt) << text;
  }
}

TEST(Json, WritesTextAsText) {
  EXPECT_EQ(object({{"k\"", "\n\xff"},
                    {"price", 19.99},
                    {"nan", std::numeric_limits<double>::quiet_NaN()},
                    {"none", std::optional<int>()},
                    {"list", std::vector<std::string>{"a", ""}}})
                .text(),
            "{\"k\\\"\":\"\\n\uFFFD\",\"price\":19.99,\"nan\":null,\"none\":null,"
            "\"list\":[\"a\",\"\"]}");
}

TEST(JsonDocument, ReadsAFileAsPeopleSaveIt) {
  const Document document = parse_document(
      "\xEF\xBB\xBF// top\r\n{\r\n /* a\r\n b */ \"a/b\": [\r\n 1, // one\r\n \"//\",\r\n "
      "],\r\n}\r\n"
      "\r\n// end");
  EXPECT_EQ(to_raw(document.root).text(), R"({"a/b":[1,"//"]})");
  EXPECT_EQ(document.lines.at("/a~1b"), 4);
  EXPECT_EQ(document.lines.at("/a~1b/1"), 6);
}

TEST(JsonDocument, ACommentEndsWhereItSays) {
  const Document document =
      parse_document(R"({/** a **/ "a": "\"/*", /***/ "b": 2 /*/ "c": 3 */})");
  EXPECT_EQ(to_raw(document.root).text(), R"({"a":"\"/*","b":2})");
  EXPECT_EQ(document_error("{\n/* open\n}").line(), 2);
}

TEST(JsonDocument, NamesTheLineAndCause) {
  const ParseError comma = document_error("{\n \"a\": 1\n \"b\": 2\n}");
  EXPECT_EQ(comma.line(), 3);
  EXPECT_THAT(comma.what(), HasSubstr("`\"b\": 2`"));
  EXPECT_THAT(document_error("{\"a\": [1").what(), HasSubstr("ends too early"));
  EXPECT_EQ(document_error("{\"a\": 1,\n\"a\": 2}").line(), 2);
  EXPECT_EQ(document_error("{}\n\n}").line(), 3);
}

TEST(Write, WhatIsNotSetCanBeLeftOut) {
  ObjectWriter writer;
  writer.add_if_set("a", nullptr).add_if_set("b", "").add_if_set("c", array());
  writer.add_if_set("d", object()).add_if_set("e", 0).add_if_set("f", false).add_if_set("g", "{}");
  EXPECT_EQ(writer.finish().text(), R"({"e":0,"f":false,"g":"{}"})");
}

TEST(Raw, AKeyIsFoundReplacedAndRemovedHoweverItIsSpelt) {
  const std::vector<std::pair<std::string, std::string>> spellings = {
      {"a/b", R"("a/b")"},   {"a/b", R"("a\/b")"},  {"a/b", R"("\u0061/b")"}, {"a\"b", R"("a\"b")"},
      {"a\nb", R"("a\nb")"}, {"a\\b", R"("a\\b")"}, {"한", R"("\ud55c")"},    {"", R"("")"}};
  for (const std::size_t padding : {0, 500, 9000}) {
    const std::string pad = R"("pad":")" + std::string(padding, 'x') + '"';
    for (const auto& [key, spelt] : spellings) {
      const Raw twice = Raw::parse(fmt::format("{{{0}:1,{1},{0}:2}}", spelt, pad));
      EXPECT_EQ(twice[key].text(), "2") << spelt;
      EXPECT_EQ(twice.without({key}).text(), '{' + pad + '}') << spelt;
      for (const auto& [name, member] : twice.with(key, to_raw(3)).members())
        EXPECT_TRUE(name == "pad" || member.text() == "3") << spelt;
      EXPECT_EQ(twice.without({key, "pad"}).with(key, to_raw(4))[key].text(), "4") << spelt;
    }
  }
}

TEST(Raw, AKeyFurtherInIsNotItsOwn) {
  const Raw outer = Raw::parse(R"({"in":{"key":1},"text":"key"})");
  EXPECT_TRUE(outer["key"].is_null());
  EXPECT_EQ(outer.without({"key"}).text(), outer.text());
  EXPECT_EQ(outer.with("key", to_raw(2)).text(), R"({"in":{"key":1},"text":"key","key":2})");
  EXPECT_EQ(array().without({"key"}).text(), "{}");
  EXPECT_EQ(array().with("key", to_raw(2)).text(), R"({"key":2})");
}

TEST(Write, EachStringIsMendedAsIfItStoodAlone) {
  Writer writer;
  writer.open('[');
  for (const char* text : {"한", "\xED\x95", "\x9C", "a\xFF\"\n"}) writer.string(text);
  writer.close(']');
  EXPECT_EQ(writer.finish().text(), R"(["한","�","�","a�\"\n"])");
}

}  // namespace
}  // namespace vitrine::json
