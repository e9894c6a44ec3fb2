#include <gmock/gmock.h>

#include <future>

#include <netinet/in.h>
#include <unistd.h>

#include "async/event.hpp"
#include "base/defer.hpp"
#include "net/http_client.hpp"
#include "net/http_server.hpp"
#include "net/http_wire.hpp"
#include "net/url.hpp"

namespace vitrine::net {
namespace {

const limits::Limit small("small", 1, limits::Limit::Unit::megabytes);

using testing::HasSubstr;

// A server and a client of our own, joined over loopback.
class Http : public testing::Test {
 protected:
  Http() {
    server.serve([this](const HttpRequest& request) { return answer(request); });
  }

  Task<HttpResponse> answer(const HttpRequest& request) {
    if (request.path == "/split") co_return HttpResponse{.headers = {{"A", "1\r\nB: 2"}}};
    if (request.path == "/whole")
      co_return HttpResponse{.stream = [](const WriteChunk& write) { return write("first"); }};
    if (request.path == "/cut") co_return HttpResponse{.stream = fail_midway};
    if (request.path != "/stream")
      co_return HttpResponse{.body = request.query.at("q") + request.body};
    co_return HttpResponse{
        .stream = [this, &request](const WriteChunk& write) { return drip(request, write); }};
  }

  Task<> drip(const HttpRequest& request, const WriteChunk& write) {
    const std::stop_callback on_hang_up(request.disconnected, [this] { hung_up.set(); });
    co_await write("first");
    co_await hung_up.wait();
  }

  static Task<> fail_midway(const WriteChunk& write) {
    co_await write("first");
    throw std::runtime_error("The source failed.");
  }

  // The error that ends the reading, or 0 for an orderly close.
  int end_of_http_10_reply(const std::string& path) {
    const int peer = socket(AF_INET, SOCK_STREAM, 0);
    const base::Defer closing([peer] { close(peer); });
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(server.port()),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(peer, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    const std::string request = fmt::format("GET {} HTTP/1.0\r\n\r\n", path);
    EXPECT_EQ(write(peer, request.data(), request.size()), request.size());
    async::Event ended(loop);
    auto error = std::async(std::launch::async, [&] {
      const base::Defer report([&] { loop.post([&] { ended.set(); }); });
      std::array<char, 256> bytes{};
      ssize_t size = 1;
      while (size > 0) size = read(peer, bytes.data(), bytes.size());
      return size == 0 ? 0 : errno;
    });
    loop.run(async::until(ended));
    return error.get();
  }

  Task<HttpReply> send(const std::string& path, const std::string& body = "") {
    return client.send({.method = "POST",
                        .url = fmt::format("http://127.0.0.1:{}{}", server.port(), path),
                        .body = body},
                       {});
  }

  Task<> expect_reply(std::string path, std::string body, int status, std::string text) {
    const HttpReply reply = co_await send(path, body);
    EXPECT_EQ(reply.status(), status);
    EXPECT_THAT(co_await reply.read_all(1 << 22), HasSubstr(text));
  }

  Task<> read_then_hang_up() {
    EXPECT_EQ(co_await (co_await send("/stream")).read(), "first");
    co_await hung_up.wait();
  }

  Task<> send_in_bursts(int size) {
    for (int burst = 0; burst < 2; ++burst) {
      const async::Event done(loop);
      int left = size;
      for (int count = 0; count < size; ++count) loop.spawn(send_one_of(left, done));
      co_await done.wait();
      co_await async::sleep(loop, std::chrono::milliseconds(20));
      EXPECT_EQ(server.open_connections(), size);
    }
  }

  Task<> send_one_of(int& left, async::Event done) {
    co_await expect_reply("/echo?q=a", "", 200, "a");
    if (--left == 0) done.set();
  }

  async::Loop loop;
  async::Event hung_up{loop};
  HttpServer server{loop, {.body_limit = &small}};
  HttpClient client{loop};
};

TEST_F(Http, CarriesAQueryAndALargeBody) {
  const std::string body(1 << 20, 'x');
  loop.run(expect_reply("/echo?q=a+b%26%ED%95%9C", body, 200, "a b&한" + body));
}

TEST_F(Http, KeepsItsConnectionsFromOneBurstToTheNext) {
  loop.run(send_in_bursts(30));
}

TEST_F(Http, RefusesABodyOverTheLimit) {
  loop.run(expect_reply("/echo", std::string(1 << 21, 'x'), 413, "over 1 MB"));
}

TEST_F(Http, NeverSendsAHeaderThatHoldsALineBreak) {
  loop.run(expect_reply("/split", "", 500, "Internal error"));
}

TEST_F(Http, StreamsAndNoticesAHangUp) {
  loop.run(read_then_hang_up());
  EXPECT_TRUE(hung_up.is_set());
}

TEST_F(Http, AWholeStreamWithoutChunksEndsInAClose) {
  EXPECT_EQ(end_of_http_10_reply("/whole"), 0);
}

TEST_F(Http, AStreamWithoutChunksThatIsCutShortEndsInAReset) {
  EXPECT_EQ(end_of_http_10_reply("/cut"), ECONNRESET);
}

TEST_F(Http, SaysWhenThePortIsTaken) {
  EXPECT_THAT([&] { HttpServer(loop, {.port = server.port()}); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("already in use")));
}

TEST(RequestParser, AClientOfHttp10GetsAStreamWithoutChunks) {
  RequestParser parser(small);
  parser.feed("GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n");
  const HttpResponse stream{.stream = [](const WriteChunk& write) { return write(""); }};
  EXPECT_EQ(format_head(stream, parser.keep_alive(), parser.takes_chunks()),
            "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n");
}

TEST(RequestParser, ATrailerAddsNoHeader) {
  RequestParser parser(small);
  parser.feed("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nOrigin: a\r\n\r\n");
  ASSERT_TRUE(parser.complete());
  EXPECT_EQ(parser.take().header("Origin"), std::nullopt);
}

TEST(RequestParser, ReadsChunksHoweverTheyAreCutInThree) {
  for (const auto& [chunks, body] : std::vector<std::pair<std::string, std::string>>{
           {"0\r\n\r\n", ""},
           {"0;a=b\r\nT: 1\r\n\r\n", ""},
           {"1\r\na\r\n2;a\r\nbc\r\n0\r\n\r\n", "abc"}}) {
    for (std::size_t first = 0; first < chunks.size(); ++first) {
      for (std::size_t second = first; second < chunks.size(); ++second) {
        RequestParser parser(small);
        parser.feed("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n" +
                    chunks.substr(0, first));
        parser.feed(chunks.substr(first, second - first));
        ASSERT_FALSE(parser.complete());
        parser.feed(chunks.substr(second));
        ASSERT_TRUE(parser.complete()) << chunks << " cut at " << first << " and " << second;
        EXPECT_EQ(parser.take().body, body);
      }
    }
  }
}

TEST(RequestParser, KeepsPipelinedRequestsApart) {
  RequestParser parser(small);
  parser.feed(
      "POST /a HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\nGET /b "
      "HTTP/1.1\r\n\r\n");
  EXPECT_EQ(parser.take().body, "hi");
  parser.feed("");
  ASSERT_TRUE(parser.complete());
  EXPECT_EQ(parser.take().path, "/b");
}

TEST(RequestParser, RefusesGarbageAndEndlessHeaders) {
  EXPECT_THROW(RequestParser(small).feed("\x16\x03\x01 TLS\r\n\r\n"), BadRequest);
  EXPECT_THROW(RequestParser(small).feed("GET / HTTP/1.1\r\nA: " + std::string(70'000, 'a')),
               BadRequest);
}

TEST(Url, GivesTheOriginAsABrowserWould) {
  EXPECT_EQ(Url::parse("HTTPS://me:pw@Example.COM:443/a?b")->origin(), "https://example.com");
  EXPECT_EQ(Url::parse("http://[::1]:81")->origin(), "http://[::1]:81");
  EXPECT_FALSE(Url::parse("file:///etc/passwd"));
  EXPECT_TRUE(is_loopback("127.0.0.2"));
  EXPECT_FALSE(is_loopback("127.0.0.1.example.com"));
}

}  // namespace
}  // namespace vitrine::net
