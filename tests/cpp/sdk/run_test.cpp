#include <gmock/gmock.h>

#include <iostream>
#include <latch>
#include <set>

#include "sdk/server_process.hpp"
#include "vitrine/server.hpp"

namespace vitrine {
namespace {

using testing::HasSubstr;

struct Nothing {};

Nothing print_and_read(const Nothing&) {
  std::printf("no line break");
  std::cout << "from iostream" << '\n' << std::flush;
  if (std::getchar() != EOF) throw tool_error("It read the protocol's input.");
  return {};
}

Nothing wait_until_cancelled(const Nothing&, Context& context) {
  std::latch cancelled(1);
  const std::stop_callback on_stop(context.stop_token(), [&] { cancelled.count_down(); });
  context.progress(1, 2, "waiting");
  cancelled.wait();
  if (context.cancelled()) std::puts("saw the cancellation");
  return {};
}

Nothing flood(const Nothing&, Context& context) {
  for (int done = 1; done <= 100'000; ++done) context.progress(done);
  return {};
}

void sample(Server& server) {
  server.tool({.name = "print"}, print_and_read);
  server.tool({.name = "wait"}, wait_until_cancelled);
  server.tool({.name = "flood"}, flood);
  server.tool({.name = "quick"}, [](const Nothing& in) { return in; });
  server.tool({.name = "crash"},
              [](const Nothing&) -> Nothing { throw std::logic_error("secret"); });
}

TEST(Run, SendsStrayPrintsToStderrB33) {
  ServerProcess server = start([](Server& made) {
    sample(made);
    std::cout << "a " << std::flush;
    std::printf("banner");
  });
  server.request(1, "tools/call", R"("name":"print")");
  EXPECT_EQ(server.receive()["result"]["structuredContent"].text(), "{}");
  const auto ending = server.finish();
  EXPECT_EQ(ending.status, 0);
  EXPECT_EQ(ending.output, "");
  EXPECT_EQ(ending.errors, "a bannerno line breakfrom iostream\n");
}

TEST(Run, ServesOthersWhileAHandlerBlocksAndThenCancelsIt) {
  ServerProcess server = start(sample);
  server.request(1, "tools/call", R"("name":"wait")");
  EXPECT_EQ(server.receive()["params"].text(),
            R"({"progressToken":1,"progress":1,"total":2,"message":"waiting"})");
  server.request(2, "tools/call", R"("name":"quick")");
  EXPECT_EQ(server.receive()["id"].text(), "2");
  server.send(R"({"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}})");
  const auto ending = server.finish();
  EXPECT_EQ(ending.output, "");
  EXPECT_THAT(ending.errors, HasSubstr("saw the cancellation"));
}

TEST(Run, ThinsAFloodOfProgress) {
  ServerProcess server = start(sample);
  server.request(1, "tools/call", R"("name":"flood")");
  int reports = 0;
  while (server.receive()["id"].is_null()) ++reports;
  EXPECT_THAT(reports, testing::AllOf(testing::Ge(100), testing::Lt(100'000)));
  EXPECT_EQ(server.finish().output, "");
}

TEST(Run, AnswersEachOfManyCallsOnce) {
  ServerProcess server = start(sample);
  constexpr int calls = 3000;
  for (int id = 0; id < calls; ++id) server.request(id, "tools/call", R"("name":"quick")");
  std::set<std::string> ids;
  for (int id = 0; id < calls; ++id) ids.emplace(server.receive()["id"].text());
  EXPECT_EQ(ids.size(), calls);
  EXPECT_EQ(server.finish().output, "");
}

TEST(Run, LogsAnExceptionAndKeepsItFromTheCaller) {
  ServerProcess server = start(sample);
  server.request(1, "tools/call", R"("name":"crash")");
  const auto ending = server.finish();
  EXPECT_THAT(ending.output, HasSubstr(R"("isError":true)"));
  EXPECT_THAT(ending.output, testing::Not(HasSubstr("secret")));
  EXPECT_THAT(ending.errors, HasSubstr("The tool crash failed: secret"));
}

TEST(Run, RefusesAMalformedRequestAsAProtocolError) {
  ServerProcess server = start(sample);
  const auto refusal = [&](std::string_view method, std::string_view params) {
    server.request(1, method, params);
    return std::string(server.receive()["error"].text());
  };
  EXPECT_EQ(refusal("tools/call", R"("name":"nope")"),
            R"({"code":-32602,"message":"Unknown tool: nope"})");
  EXPECT_THAT(refusal("tools/call", R"("name":7)"), HasSubstr("-32602"));
  EXPECT_THAT(refusal("tools/call", R"("name":"quick","arguments":[])"), HasSubstr("-32602"));
  EXPECT_THAT(refusal("tools/list", R"("cursor":"x")"), HasSubstr("-32602"));
  EXPECT_THAT(refusal("tasks/get", R"("name":"x")"), HasSubstr("-32601"));
  EXPECT_EQ(server.finish().status, 0);
}

TEST(Run, DoesNotStartWithTwoToolsOfOneName) {
  const auto ending = start([](Server& server) {
                        sample(server);
                        server.tool({.name = "quick"}, flood);
                      }).finish();
  EXPECT_EQ(ending.status, 1);
  EXPECT_EQ(ending.errors, "Tool \"quick\": two tools have this name\n");
}

TEST(Run, ExplainsItsFlags) {
  EXPECT_THAT(start(sample, {"--help"}).finish().output, HasSubstr("--port N"));
  for (const char* flag : {"--port", "--port=65536", "--port=-1", "--port=80x", "--prot"}) {
    const auto ending = start(sample, {flag}).finish();
    EXPECT_EQ(ending.status, 2) << flag;
    EXPECT_THAT(ending.errors, HasSubstr(std::string(flag, 6)));
  }
}

}  // namespace
}  // namespace vitrine
