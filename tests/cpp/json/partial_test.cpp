#include "json/partial.hpp"

#include <gmock/gmock.h>

namespace vitrine::json {
namespace {

std::string closed(std::string_view beginning) {
  return std::string(partial_object(beginning).text());
}

TEST(PartialObject, TakesAStringAsFarAsItHasCome) {
  EXPECT_EQ(closed(R"({"a": "Uls)"), R"({"a":"Uls"})");
  EXPECT_EQ(closed(R"({"a": [{"b": "x\)"), R"({"a":[{"b":"x"}]})");
  EXPECT_EQ(closed(R"({"a": "x\u00)"), R"({"a":"x"})");
}

TEST(PartialObject, LeavesOutWhatMayYetGoOn) {
  EXPECT_EQ(closed(R"({"a": 1, "b": 12)"), R"({"a":1})");
  EXPECT_EQ(closed(R"({"a": [true, fal)"), R"({"a":[true]})");
  EXPECT_EQ(closed(R"({"a": {}, "b)"), R"({"a":{}})");
  EXPECT_EQ(closed(R"({"a":)"), "{}");
}

TEST(PartialObject, IsEmptyForWhatBeginsNoObject) {
  for (const char* text : {"", "[1,", "\"a", "}{", "nonsense"}) EXPECT_EQ(closed(text), "{}");
}

TEST(PartialObject, NeverLosesWhatAShorterBeginningShowed) {
  const std::string whole = R"({"a":"}\"\\","b":[1,[],{"c":null},"d,e"],"f":{"g":-1.50e3}})";
  std::size_t shown = 0;
  for (std::size_t length = 0; length <= whole.size(); ++length) {
    const std::size_t now = closed(whole.substr(0, length)).size();
    EXPECT_GE(now, shown) << length;
    shown = now;
  }
  EXPECT_EQ(closed(whole), whole);
}

}  // namespace
}  // namespace vitrine::json
