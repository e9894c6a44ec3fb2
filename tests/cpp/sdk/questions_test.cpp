#include <gmock/gmock.h>

#include "sdk/server_process.hpp"

namespace vitrine {
namespace {

using testing::HasSubstr;

struct Count {
  int count = 0;
};
void describe(Fields<Count>& fields) {
  fields.add("count", &Count::count, {.maximum = 9});
}

void asking(Server& server) {
  server.tool({.name = "order"}, [](Context& context) -> std::string {
    try {
      const auto form = context.ask<Count>("many", "How many?");
      if (!form || !context.confirm("sure", fmt::format("Order {}?", form->count))) return "no";
      return fmt::format("ordered {}", form->count);
    } catch (const std::exception& error) {
      return error.what();
    }
  });
  // The number of files changes once, while the user thinks.
  server.tool({.name = "delete"}, [runs = 0](Context& context) mutable {
    return context.confirm("sure", ++runs == 1 ? "Delete 3?" : "Delete 5?") ? "deleted" : "kept";
  });
  server.tool({.name = "pay"}, [](Context& context) {
    return context.open_url("pay", "Pay", "https://pay.example") ? "opened" : "no";
  });
}

class Questions : public testing::Test {
 protected:
  void TearDown() override { EXPECT_EQ(server_.finish().status, 0); }

  json::Raw call(std::string_view tool, const json::Raw& before = {},
                 std::string_view answers = "{}") {
    return server_.ask("tools/call",
                       fmt::format(R"("name":"{}","requestState":{},"inputResponses":{})", tool,
                                   before["requestState"].text(), answers),
                       R"({"elicitation":{}})");
  }

  static std::string text_of(const json::Raw& result) {
    return result["content"].elements().at(0)["text"].value().string();
  }

  static constexpr std::string_view four = R"({"many":{"action":"accept","content":{"count":4}}})";
  static constexpr std::string_view yes = R"({"sure":{"action":"accept"}})";

 private:
  ServerProcess server_ = start(asking);
};

TEST_F(Questions, KeepEarlierAnswersAsTheyWere) {
  const json::Raw first = call("order");
  EXPECT_EQ(first["inputRequests"]["many"]["params"].text(),
            R"({"message":"How many?","requestedSchema":{"type":"object","properties":)"
            R"({"count":{"type":"integer","maximum":9}},"required":["count"]}})");
  const json::Raw second = call("order", first, four);
  EXPECT_EQ(second["inputRequests"]["sure"]["params"]["message"].text(), R"("Order 4?")");
  EXPECT_EQ(text_of(call("order", second,
                         R"({"sure":{"action":"accept"},)"
                         R"("many":{"action":"accept","content":{"count":9}}})")),
            "ordered 4");
}

TEST_F(Questions, TakeNoForAnAnswerAndRefuseAnInvalidOne) {
  EXPECT_EQ(text_of(call("order", call("order"), R"({"many":{"action":"decline"}})")), "no");
  EXPECT_THAT(text_of(call("order", call("order"),
                           R"({"many":{"action":"accept","content":{"count":10}}})")),
              HasSubstr("Invalid answer: count: "));
  EXPECT_EQ(call("delete", {}, R"({"sure":{"action":"yes"}})")["code"].text(), "-32602");
}

TEST_F(Questions, AreAskedAgainWhenTheirTextHasChanged) {
  const json::Raw again = call("delete", call("delete"), yes);
  EXPECT_EQ(again["inputRequests"]["sure"]["params"]["message"].text(), R"("Delete 5?")");
  EXPECT_EQ(text_of(call("delete", again, yes)), "deleted");
  EXPECT_THAT(call("delete", again, yes).text(), HasSubstr("unknown, used or expired"));
}

TEST_F(Questions, RefuseTheStateOfAnotherCall) {
  EXPECT_THAT(call("delete", call("order"), yes).text(), HasSubstr("belongs to another call"));
}

TEST_F(Questions, NameTheCapabilityThatTheClientLacks) {
  EXPECT_EQ(call("pay")["data"].text(), R"({"requiredCapabilities":{"elicitation":{"url":{}}}})");
}

}  // namespace
}  // namespace vitrine
