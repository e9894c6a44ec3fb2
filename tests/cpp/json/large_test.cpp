#include <gmock/gmock.h>

#include "json/parse.hpp"
#include "json/write.hpp"

namespace vitrine::json {
namespace {

const std::string filler(Raw::large_bytes, 'x');

TEST(LargeRaw, SharesItsLargeMembersUntilItsTextIsAskedFor) {
  const Raw result = Raw::parse(R"({"a": 1.50, "rows": ["}\")" + filler + R"("], "b\n": {}})");
  const Raw reply = object({{"id", 7}, {"result", result.with("a", to_raw(2))}, {"\"", "é"}});
  EXPECT_EQ(reply["result"]["rows"].text().data(), result["rows"].text().data());

  const std::string expected =
      R"({"id":7,"result":{"a":2,"rows":["}\")" + filler + R"("],"b\n":{}},"\"":"é"})";
  EXPECT_EQ(reply.size(), expected.size());
  EXPECT_EQ(to_text(reply, "\n"), expected + "\n");
  EXPECT_EQ(reply.text(), expected);
  EXPECT_EQ(array({reply}).elements().at(0)["result"]["b\n"].text(), "{}");
}

TEST(LargeRaw, FindsTheLastMemberOfANameHoweverItIsWritten) {
  for (const std::string& padding : {std::string(), filler}) {
    const Raw raw = Raw::parse(R"({"a":1,"p":")" + padding + R"(","\u0061":2,"ab":3})");
    EXPECT_EQ(raw["a"].text(), "2");
    EXPECT_TRUE(raw["b"].is_null());
  }
}

TEST(LargeRaw, IsCheckedAsStrictlyAsASmallOne) {
  const std::string start = R"({"p":")" + std::string(1 << 19, 'x') + R"(","v":)";
  EXPECT_EQ(Raw::parse(start + "1e400 }")["v"].text(), "1e400");
  for (const std::string& rest :
       std::vector<std::string>{"1", "01}", "[1,]}", "1}}", "\"\xff\"}", "\"\n\"}", R"("\ud800"})",
                                std::string(max_depth, '[') + std::string(max_depth, ']') + "}"}) {
    EXPECT_THROW(Raw::parse(start + rest), ParseError) << rest.substr(0, 20);
  }
}

TEST(Quoting, EscapesWhatJsonMustAndMendsWhatIsNotUtf8) {
  EXPECT_EQ(to_raw(std::string("\"\\\n\x01\0/\x7f한\xff\"", 12)).text(),
            R"("\"\\\n\u0001\u0000/)"
            "\x7f한\xef\xbf\xbd\\\"\"");
}

}  // namespace
}  // namespace vitrine::json
