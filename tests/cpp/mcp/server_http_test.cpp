#include <gmock/gmock.h>

#include "async/promise.hpp"
#include "mcp/server/http.hpp"
#include "mcp/server_fixture.hpp"

namespace vitrine::mcp::server {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// A header with no value is taken away.
net::HttpRequest post(const std::string& body, net::Headers headers = {}) {
  const net::Headers usual = {{"Host", "127.0.0.1:7000"},
                              {"Content-Type", "application/json; charset=utf-8"},
                              {"Accept", "application/json, text/event-stream"}};
  for (const auto& header : usual) {
    if (!net::find_header(headers, header.first)) headers.push_back(header);
  }
  std::erase_if(headers, [](const auto& header) { return header.second.empty(); });
  return {.method = "POST", .path = "/mcp", .headers = headers, .body = expand(body)};
}

net::Headers modern(const std::string& method, const std::string& name = "") {
  return {{"mcp-protocol-version", "2026-07-28"}, {"Mcp-Method", method}, {"Mcp-Name", name}};
}

Task<> append(std::string& body, std::string_view bytes) {
  body += bytes;
  co_return;
}

class HttpEndpoint {
 public:
  // With a streamed body read to its end.
  Task<net::HttpResponse> send(net::HttpRequest request) {
    net::HttpResponse response = co_await handler_(request);
    const net::WriteChunk write = std::bind_front(append, std::ref(response.body));
    if (response.stream) co_await response.stream(write);
    co_return response;
  }

  Task<> send_to(net::HttpRequest request, async::Promise<net::HttpResponse> response) {
    response.resolve(co_await send(std::move(request)));
  }

  async::Loop loop;
  SampleService service{loop};

 private:
  net::HttpServer::Handler handler_ = loopback_http_handler(loop, service);
};

Task<> store(Task<net::HttpResponse> task, net::HttpResponse& response) {
  response = co_await std::move(task);
}

net::HttpResponse response_to(const net::HttpRequest& request) {
  HttpEndpoint endpoint;
  net::HttpResponse response;
  endpoint.loop.run(store(endpoint.send(request), response));
  return response;
}

// The status, and the JSON-RPC error code if there is one.
std::string outcome(const net::HttpRequest& request) {
  const net::HttpResponse response = response_to(request);
  EXPECT_EQ(net::media_type(response.headers), "application/json");
  const json::Raw code = json::Raw::parse(response.body)["error"]["code"];
  return fmt::format("{} {}", response.status, code.is_null() ? "ok" : code.text());
}

const std::string ping = R"(({"id":1,"method":"ping"}))";

TEST(HttpBinding, AnswersWithJsonAndNoSessionInTheModernEra) {
  const auto response =
      response_to(post(R"(({"id":1,"method":"count","params":{MODERN}}))", modern("count")));
  EXPECT_EQ(response.status, 200);
  EXPECT_EQ(response.headers, (net::Headers{{"Content-Type", "application/json"}}));
  EXPECT_EQ(response.body, expand(R"(({"id":1,"result":{COMPLETE,SIGNED}}))"));
}

TEST(HttpBinding, AdmitsOnlyThisMachineAsHostAndOrigin) {
  for (const char* host : {"localhost:7000", "LOCALHOST", "[::1]:7000"}) {
    EXPECT_EQ(outcome(post(ping, {{"Host", host}})), "200 ok") << host;
  }
  for (const char* host : {"", "other.example", "127.0.0.1.other.example:7000"}) {
    EXPECT_EQ(outcome(post(ping, {{"Host", host}})), "403 -32600") << host;
  }
  EXPECT_EQ(outcome(post(ping, {{"Origin", "http://localhost:3000"}})), "200 ok");
  for (const char* origin : {"null", "https://other.example", "http://app.localhost:7000"}) {
    EXPECT_EQ(outcome(post(ping, {{"Origin", origin}})), "403 -32600") << origin;
  }
}

TEST(HttpBinding, TakesOnlyAPostOfJson) {
  net::HttpRequest request = post(ping);
  for (const char* method : {"GET", "DELETE"}) {
    request.method = method;
    EXPECT_EQ(outcome(request), "405 -32600");
  }
  request.path = "/";
  EXPECT_EQ(response_to(request).status, 404);
  EXPECT_EQ(outcome(post(ping, {{"Content-Type", "text/plain"}})), "415 -32600");
  EXPECT_EQ(outcome(post(ping, {{"Accept", "text/html"}})), "406 -32600");
  EXPECT_EQ(outcome(post(ping, {{"Accept", "application/*;q=0.5"}})), "200 ok");
  EXPECT_EQ(outcome(post("")), "400 -32700");
  EXPECT_EQ(outcome(post("[]")), "400 -32600");
}

TEST(HttpBinding, AcceptsANotificationWithNoBody) {
  const auto response = response_to(post(R"(({"method":"notifications/initialized"}))"));
  EXPECT_EQ(response.status, 202);
  EXPECT_EQ(response.body, "");
}

TEST(HttpBinding, RequiresModernHeadersToMatchTheBody) {
  const std::string call = R"(({"id":1,"method":"tools/call","params":{"name":"재고",MODERN}}))";
  const std::string name = "=?base64?7J6s6rOg?=";
  EXPECT_EQ(outcome(post(call, modern("tools/call", name))), "200 ok");
  EXPECT_EQ(outcome(post(call)), "400 -32020");
  EXPECT_EQ(outcome(post(call, {{"MCP-Protocol-Version", "2025-11-25"}})), "400 -32020");
  EXPECT_EQ(outcome(post(call, modern("", name))), "400 -32020");
  EXPECT_EQ(outcome(post(call, modern("TOOLS/CALL", name))), "400 -32020");
  for (const char* wrong : {"", "other", "=?base64?!?="}) {
    EXPECT_EQ(outcome(post(call, modern("tools/call", wrong))), "400 -32020") << wrong;
  }
}

TEST(HttpBinding, GivesEachModernErrorItsStatus) {
  EXPECT_EQ(outcome(post(R"(({"id":1,"method":"nope","params":{MODERN}}))", modern("nope"))),
            "404 -32601");
  EXPECT_EQ(outcome(post(R"(({"id":1,"method":"echo"}))", modern("echo"))), "400 -32602");
  EXPECT_EQ(outcome(post(R"(({"id":1,"method":"server/discover"}))")), "400 -32602");
  EXPECT_EQ(outcome(post(ping, {{"MCP-Protocol-Version", "2099-01-01"}})), "400 -32022");
  EXPECT_EQ(
      outcome(post(R"(({"id":1,"method":"x","params":{"_meta":{"@protocolVersion":"2099"}}}))",
                   {{"MCP-Protocol-Version", "2099"}})),
      "400 -32022");
}

TEST(HttpBinding, SendsLegacyErrorsAs200) {
  EXPECT_EQ(outcome(post(R"(({"id":1,"method":"nope"}))")), "200 -32601");
  EXPECT_EQ(
      outcome(post(R"(({"id":1,"method":"refuse"}))", {{"MCP-Protocol-Version", "2025-06-18"}})),
      "200 -32602");
}

TEST(HttpBinding, StreamsProgressToAClientThatTakesEvents) {
  const std::string count = R"(({"id":1,"method":"count","params":{"_meta":{"progressToken":7}}}))";
  const auto response = response_to(post(count));
  EXPECT_EQ(net::media_type(response.headers), "text/event-stream");
  EXPECT_EQ(
      response.body,
      expand(
          R"(data: ({"method":"notifications/progress","params":{"progressToken":7,"progress":1,"total":2,"message":"half"}})

data: ({"method":"notifications/progress","params":{"progressToken":7,"progress":2}})

data: ({"id":1,"result":{}})

)"));
  EXPECT_EQ(outcome(post(count, {{"Accept", "application/json"}})), "200 ok");
}

Task<> hang_up(HttpEndpoint& endpoint) {
  std::stop_source connection;
  net::HttpRequest request =
      post(R"(({"id":1,"method":"wait","params":{MODERN}}))", modern("wait"));
  request.disconnected = connection.get_token();
  const async::Promise<net::HttpResponse> response(endpoint.loop);
  endpoint.loop.spawn(endpoint.send_to(request, response));
  co_await endpoint.service.waiting.wait();
  connection.request_stop();
  EXPECT_EQ((co_await response.get()).body, "");
}

TEST(HttpBinding, CancelsWhenTheClientHangsUp) {
  HttpEndpoint endpoint;
  endpoint.loop.run(hang_up(endpoint));
  EXPECT_TRUE(endpoint.service.saw_cancellation);
}

Task<net::Headers> open_session(HttpEndpoint& endpoint) {
  const auto response = co_await endpoint.send(
      post(R"(({"id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}))"));
  const std::string id(net::find_header(response.headers, "Mcp-Session-Id").value_or(""));
  co_return net::Headers{{"Mcp-Session-Id", id}};
}

Task<> cancel_by_notification(HttpEndpoint& endpoint) {
  const net::Headers mine = co_await open_session(endpoint);
  const net::Headers other = co_await open_session(endpoint);
  const async::Promise<net::HttpResponse> response(endpoint.loop);
  endpoint.loop.spawn(endpoint.send_to(
      post(R"(({"id":1,"method":"wait","params":{"_meta":{"progressToken":1}}}))", mine),
      response));
  co_await endpoint.service.waiting.wait();

  const std::string cancel = R"(({"method":"notifications/cancelled","params":{"requestId":1}}))";
  co_await endpoint.send(post(cancel, other));
  co_await endpoint.send(post(cancel));
  EXPECT_FALSE(endpoint.service.released.is_set());
  EXPECT_EQ((co_await endpoint.send(post(ping, other))).status, 200);

  co_await endpoint.send(post(cancel, mine));
  const std::string body = (co_await response.get()).body;
  EXPECT_THAT(body, StartsWith("data: "));
  EXPECT_THAT(body, testing::Not(HasSubstr("result")));
}

TEST(HttpBinding, LetsALegacyClientCancelOnlyItsOwnRequests) {
  HttpEndpoint endpoint;
  endpoint.loop.run(cancel_by_notification(endpoint));
  EXPECT_TRUE(endpoint.service.saw_cancellation);
}

TEST(HttpSessions, AreTakenUpElsewhereOnlyByTheirUserAtTheirPath) {
  async::Loop loop;
  SampleService service(loop);
  HttpSessions here(loop, service, SessionsIn::any);
  HttpSessions there(loop, service, SessionsIn::any);
  const auto begin = [&](const std::string& capability) {
    const auto session = std::make_shared<HttpSession>(loop, service, "kim");
    session->session.initialize(json::Raw::parse(fmt::format(
        R"({{"clientInfo": {{"name": "호스트"}}, "capabilities": {{"{}": true}}}})", capability)));
    here.add(session, "/mcp");
    return session->id;
  };
  const std::string id = begin("roots");
  EXPECT_FALSE(there.find(id, "lee", "/mcp"));
  EXPECT_FALSE(there.find(id, "kim", "/mcp/other"));
  const auto taken = there.find(id, "kim", "/mcp");
  ASSERT_TRUE(taken);
  EXPECT_EQ(taken->session.client_name(), "호스트");
  EXPECT_TRUE(taken->session.capabilities().declared["roots"].value().is_true());
  EXPECT_FALSE(there.find(id, "lee", "/mcp"));

  const std::string too_much = begin(std::string(2000, 'x'));
  EXPECT_TRUE(here.find(too_much, "kim", "/mcp"));
  EXPECT_FALSE(there.find(too_much, "kim", "/mcp"));
}

}  // namespace
}  // namespace vitrine::mcp::server
