#include <gmock/gmock.h>

#include "screens/tools.hpp"

namespace vitrine::screens {
namespace {

using testing::HasSubstr;

constexpr std::string_view query = "ui://vitrine/query.html";
constexpr std::string_view record = "ui://vitrine/record.html";

// ROWS stands for a list of objects.
json::Value tool_with(std::string properties) {
  for (auto at = properties.find("ROWS"); at != std::string::npos; at = properties.find("ROWS")) {
    properties.replace(at, 4, R"({"type":"array","items":{"type":"object"}})");
  }
  return tool_returning(R"({"type":"object","properties":{)" + properties + "}}");
}

TEST(Layout, RowsWithBookkeepingGetTheQueryScreen) {
  const auto tool = tool_with(R"("items":ROWS,"totalCount":{},"page":{},"has_more":{},"as_of":{})");
  EXPECT_EQ(screen_for(tool).uri, query);
  EXPECT_EQ(descriptor_for(tool).text(), R"({"screen":"query","lists":["items"]})");
}

TEST(Layout, TwoListsAreBothNamed) {
  EXPECT_EQ(descriptor_for(tool_with(R"("entities":ROWS,"relations":ROWS)"))["lists"].text(),
            R"(["entities","relations"])");
}

TEST(Layout, ALoneListOfStringsIsRows) {
  EXPECT_EQ(screen_for(tool_with(R"("names":{"type":"array","items":{"type":"string"}})")).uri,
            query);
}

TEST(Layout, AnObjectThatHappensToHoldListsIsARecord) {
  for (const char* properties : {
           R"("number":{},"total":{},"lines":ROWS)",
           R"("country":{},"account":{},"city":{},"contacts":ROWS)",
           R"("city":{},"tags":{"type":"array","items":{"type":"string"}})",
           R"("a":ROWS,"b":ROWS,"c":ROWS)",
           R"("temperature":{"type":"number"})",
       }) {
    EXPECT_EQ(screen_for(tool_with(properties)).uri, record) << properties;
    EXPECT_EQ(descriptor_for(tool_with(properties)).text(), R"({"screen":"record","lists":[]})");
  }
}

TEST(Layout, WithoutPropertiesTheScreenJudgesByTheData) {
  for (const char* schema : {"null", "true", "7", R"({"type":"object"})", R"({"type":"array"})"}) {
    EXPECT_EQ(screen_for(tool_returning(schema)).uri, query) << schema;
    EXPECT_EQ(descriptor_for(tool_returning(schema)).text(), R"({"screen":"query"})");
  }
}

TEST(Layout, EachScreenHasItsOwnTemplate) {
  const Screen rows = screen_for(tool_with(R"("items":ROWS)"));
  const Screen one = screen_for(tool_with(R"("id":{})"));
  EXPECT_TRUE(rows.html != one.html);
  for (const Screen& screen : {rows, one}) {
    EXPECT_THAT(screen.html.substr(0, 100), HasSubstr("<!doctype html>"));
    EXPECT_LE(screen.html.size(), 500'000);
  }
}

std::string paging_of(std::string_view input, std::string_view next,
                      std::string_view annotations = R"({"readOnlyHint":true})") {
  const auto tool = json::parse(fmt::format(
      R"({{"name":"find","annotations":{},"inputSchema":{{"properties":{{{}}}}},
           "outputSchema":{{"properties":{{"name":{{}},"items":{{"type":"array"}},{}}}}}}})",
      annotations, input, next));
  return std::string(descriptor_for(tool)["paging"].text());
}

constexpr std::string_view cursor = R"("cursor":{"type":"string"})";
constexpr std::string_view next_cursor = R"("next_cursor":{"type":["string","null"]})";

TEST(Paging, IsFoundFromTheTwoSchemas) {
  EXPECT_EQ(paging_of(cursor, next_cursor),
            R"({"tool":"find","argument":"cursor","next":"next_cursor"})");
  EXPECT_EQ(paging_of(R"("pageToken":{"anyOf":[{"type":"string"},{"type":"null"}]})",
                      R"("nextPageToken":{"type":"string"})"),
            R"({"tool":"find","argument":"pageToken","next":"nextPageToken"})");
}

TEST(Paging, NeedsACursorOnBothSides) {
  EXPECT_EQ(paging_of("", next_cursor), "null");
  EXPECT_EQ(paging_of(cursor, R"("total":{})"), "null");
  EXPECT_EQ(paging_of(R"("after":{"type":"string","format":"date"})", next_cursor), "null");
}

TEST(Paging, NeverRepeatsAToolThatMayWrite) {
  for (const char* annotations :
       {"null", R"({"readOnlyHint":false})", R"({"readOnlyHint":"true"})"}) {
    EXPECT_EQ(paging_of(cursor, next_cursor, annotations), "null") << annotations;
  }
}

}  // namespace
}  // namespace vitrine::screens
