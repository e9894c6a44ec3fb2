#include <gmock/gmock.h>
#include <unistd.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "mcp/protocol.hpp"
#include "mcp/server/stdio.hpp"
#include "mcp/server_fixture.hpp"

namespace vitrine::mcp::server {
namespace {

class StdioServer : public testing::Test {
 protected:
  // ">" sends a line, and "<" expects one, in which "…" stands for any text. "EOF" ends the
  // input. The server must then stop, with nothing more to say.
  void converse(const std::string& transcript) { loop_.run(play(expand(transcript))); }

  async::Loop loop_;
  SampleService service_{loop_};

 private:
  std::pair<net::Pipe, net::Pipe> make_pipe() {
    std::array<int, 2> ends{};
    EXPECT_EQ(::pipe(ends.data()), 0);
    return {net::Pipe(loop_, ends[0]), net::Pipe(loop_, ends[1])};
  }

  Task<> serve(net::Pipe input, net::Pipe output) {
    co_await serve_stdio(loop_, service_, input, output);
    output.close();
  }

  Task<std::string> next_line(const net::Pipe& output) {
    while (unread_.find('\n') == std::string::npos) {
      const std::string_view bytes = co_await output.read();
      if (bytes.empty()) co_return std::exchange(unread_, {});
      unread_ += bytes;
    }
    std::string line = unread_.substr(0, unread_.find('\n'));
    unread_.erase(0, line.size() + 1);
    co_return line;
  }

  static void expect_line(const std::string& line, std::string_view expected) {
    constexpr std::string_view gap = "…";
    const auto at = expected.find(gap);
    if (at == std::string_view::npos) {
      EXPECT_EQ(line, expected);
    } else {
      EXPECT_THAT(line, testing::StartsWith(std::string(expected.substr(0, at))));
      EXPECT_THAT(line, testing::EndsWith(std::string(expected.substr(at + gap.size()))));
    }
  }

  Task<> play(std::string transcript) {
    const auto [server_input, input] = make_pipe();
    const auto [output, server_output] = make_pipe();
    loop_.spawn(serve(server_input, server_output));
    for (const std::string_view indented : base::split(transcript, '\n')) {
      const std::string_view step = base::trim(indented);
      if (step.starts_with("> ")) input.write(std::string(step.substr(2)) + '\n');
      if (step.starts_with("no line break> ")) input.write(std::string(step.substr(15)));
      if (step.starts_with("< ")) expect_line(co_await next_line(output), step.substr(2));
      co_await input.flush();
      if (step == "EOF") input.close();
    }
    input.close();
    EXPECT_EQ(co_await next_line(output), "");
  }

  std::string unread_;
};

const std::string handshake = R"(
  > ({"id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25"}})
  < ({"id":0,"result":{"protocolVersion":"2025-11-25",…}})
  > ({"method":"notifications/initialized"})
)";

TEST_F(StdioServer, ServesTheModernEraWithNoHandshake) {
  converse(R"(
    > ({"id":1,"method":"echo","params":{"say":{"b":1.50,"a":12345678901234567890123},MODERN}})
    < ({"id":1,"result":{"b":1.50,"a":12345678901234567890123,COMPLETE,SIGNED}})
    > ({"id":"d","method":"server/discover","params":{MODERN}})
    < ({"id":"d","result":{"supportedVersions":VERSIONS,"capabilities":{"tools":{}},COMPLETE,"ttlMs":0,"cacheScope":"private",SIGNED}})
    > ({"id":2,"method":"ping","params":{MODERN}})
    < ({"id":2,"error":{"code":-32601,"message":"Unknown method: ping"}})
    > ({"id":3,"method":"initialize","params":{MODERN}})
    < ({"id":3,"error":{"code":-32601,…}})
  )");
}

TEST_F(StdioServer, KeepsWhatTheServiceSaysOfItsResult) {
  converse(R"(
    > ({"id":1,"method":"tools/list","params":{"say":{"ttlMs":9,"resultType":"x","_meta":{"k":1}},MODERN}})
    < ({"id":1,"result":{"ttlMs":9,"resultType":"x","cacheScope":"private","_meta":{"k":1,"@serverInfo":…}})
  )");
}

TEST_F(StdioServer, ChecksTheModernMeta) {
  converse(R"(
    > ({"id":1,"method":"echo"})
    < ({"id":1,"error":{"code":-32602,"message":"params._meta needs \"@protocolVersion\"…}})
    > ({"id":2,"method":"echo","params":{"_meta":{"@protocolVersion":"2026-07-28"}}})
    < ({"id":2,"error":{"code":-32602,"message":"params._meta needs \"@clientCapabilities\"…}})
    > ({"id":3,"method":"echo","params":{"_meta":{"@protocolVersion":"2099-01-01"}}})
    < ({"id":3,"error":{"code":-32022,…"data":{"supported":VERSIONS,"requested":"2099-01-01"}}})
    > ({"id":4,"method":"echo","params":{"_meta":7}})
    < ({"id":4,"error":{"code":-32602,…}})
  )");
}

TEST_F(StdioServer, AgreesOnALegacyVersion) {
  converse(R"(
    > ({"id":1,"method":"ping"})
    < ({"id":1,"result":{}})
    > ({"id":2,"method":"initialize","params":{"protocolVersion":"2025-03-26"}})
    < ({"id":2,"result":{"protocolVersion":"2025-03-26","serverInfo":{"name":"sample","version":"1"},"capabilities":{"tools":{}}}})
    > ({"id":3,"method":"initialize","params":{"protocolVersion":"2025-06-18"}})
    < ({"id":3,"result":{"protocolVersion":"2025-06-18",…}})
    > ({"id":4,"method":"initialize","params":{"protocolVersion":"1999-01-01"}})
    < ({"id":4,"result":{"protocolVersion":"2025-11-25",…}})
    > ({"id":5,"method":"initialize"})
    < ({"id":5,"error":{"code":-32602,…}})
  )");
}

TEST_F(StdioServer, ServesBothErasInOneProcess) {
  converse(handshake + R"(
    > ({"id":1,"method":"tools/list"})
    < ({"id":1,"result":{}})
    > ({"id":2,"method":"echo","params":{MODERN}})
    < ({"id":2,"result":{COMPLETE,SIGNED}})
  )");
}

TEST_F(StdioServer, RefusesWhatIsNotAMessageAndGoesOn) {
  converse(handshake + R"(
    > hello
    < ({"error":{"code":-32700,…}})
    > [({"id":1,"method":"ping"})]
    < ({"error":{"code":-32600,"message":"Batches are not supported. Send one message."}})
    > {"id":2,"method":"ping"}
    < ({"id":2,"error":{"code":-32600,…}})
    > ({"id":null,"method":"ping"})
    < ({"error":{"code":-32600,…}})
    > ({"id":3,"method":"ping","params":[]})
    < ({"id":3,"error":{"code":-32600,"message":"params must be an object."}})
    > ({"id":4,"result":{}})
    > ({"method":"notifications/unheard_of"})
    > ({"method":"notifications/cancelled"})
    > ({"id":5,"method":"ping"})
    < ({"id":5,"result":{}})
  )");
}

TEST_F(StdioServer, RefusesALineOverTheLimitAndGoesOn) {
  const std::string line = "> " + std::string(limits::message_bytes.get() + 1, 'x');
  converse(line + R"(
    < ({"error":{"code":-32600,"message":"A message may have at most 64 MB."}})
    > ({"id":1,"method":"ping"})
    < ({"id":1,"result":{}})
  )");
}

TEST_F(StdioServer, PassesOnARefusalAndHidesACrash) {
  converse(handshake + R"(
    > ({"id":1,"method":"refuse"})
    < ({"id":1,"error":{"code":-32602,"message":"No.","data":[1]}})
    > ({"id":2,"method":"crash"})
    < ({"id":2,"error":{"code":-32603,"message":"Internal error. The server's log has the cause."}})
  )");
}

TEST_F(StdioServer, SendsGrowingProgressToWhoeverAsks) {
  converse(handshake + R"(
    > ({"id":1,"method":"count"})
    < ({"id":1,"result":{}})
    > ({"id":2,"method":"count","params":{"_meta":{"progressToken":"t"}}})
    < ({"method":"notifications/progress","params":{"progressToken":"t","progress":1,"total":2,"message":"half"}})
    < ({"method":"notifications/progress","params":{"progressToken":"t","progress":2}})
    < ({"id":2,"result":{}})
  )");
}

TEST_F(StdioServer, SaysNothingMoreOfACancelledRequest) {
  converse(handshake + R"(
    > ({"id":"a","method":"wait","params":{"_meta":{"progressToken":1}}})
    < ({"method":"notifications/progress",…}})
    > ({"method":"notifications/cancelled","params":{"requestId":"\u0061"}})
  )");
  EXPECT_TRUE(service_.saw_cancellation);
}

TEST_F(StdioServer, KeepsRequestsApartByTheirIds) {
  converse(handshake + R"(
    > ({"id":1,"method":"wait"})
    > ({"method":"notifications/cancelled","params":{"requestId":"1"}})
    > ({"id":1,"method":"ping"})
    < ({"id":1,"error":{"code":-32600,"message":"A request with this id is still in progress."}})
    > ({"id":2,"method":"release"})
    < ({"id":2,"result":{}})
    < ({"id":1,"result":{}})
    > ({"id":1,"method":"ping"})
    < ({"id":1,"result":{}})
  )");
}

TEST_F(StdioServer, AnswersWhatIsInFlightAfterTheInputEnds) {
  converse(handshake + R"(
    > ({"id":1,"method":"wait"})
    no line break> ({"id":2,"method":"release"})
    EOF
    < ({"id":2,"result":{}})
    < ({"id":1,"result":{}})
  )");
}

}  // namespace
}  // namespace vitrine::mcp::server
