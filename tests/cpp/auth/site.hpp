#pragma once

#include <gmock/gmock.h>

#include "../../conformance/browser.hpp"
#include "auth/failure.hpp"
#include "json/write.hpp"
#include "net/http_server.hpp"

// A test whose body is a coroutine. The fixture has a `loop`.
#define TASK_TEST(Fixture, Name)       \
  struct Name##Body : public Fixture { \
    Task<> run();                      \
  };                                   \
  TEST(Fixture, Name) {                \
    Name##Body body;                   \
    body.loop.run(body.run());         \
  }                                    \
  Task<> Name##Body::run()

namespace vitrine::auth {

inline net::HttpResponse reply(const json::Raw& body, int status = 200) {
  return {status, {{"Content-Type", "application/json"}}, std::string(body.text())};
}

// What the task throws, or "passed".
template <class T>
Task<std::string> outcome_of(Task<T> task) {
  try {
    co_await std::move(task);
  } catch (const Unreachable& failure) {
    co_return std::string("unreachable: ") + failure.what();
  } catch (const Failure& failure) {
    co_return std::string("refused: ") + failure.what();
  } catch (const std::exception& error) {
    co_return std::string("threw: ") + error.what();
  }
  co_return "passed";
}

inline auto is_refusal(const std::string& words) {
  return testing::AllOf(testing::StartsWith("refused: "), testing::HasSubstr(words));
}

inline auto is_outage() {
  return testing::StartsWith("unreachable: ");
}

// A web server on loopback.
class Site {
 public:
  explicit Site(async::Loop& loop, const std::string& host = "127.0.0.1")
      : server_(loop, {}), origin_(fmt::format("http://{}:{}", host, server_.port())) {
    server_.serve([this](const net::HttpRequest& request) { return answer(request); });
  }

  std::string url(const std::string& path = "") const { return origin_ + path; }
  std::uint16_t port() const { return server_.port(); }

  std::vector<net::HttpRequest> asked(const std::string& path) const {
    std::vector<net::HttpRequest> found = seen;
    std::erase_if(found, [&](const auto& request) { return request.path != path; });
    return found;
  }

  std::map<std::string, json::Raw> documents;
  std::map<std::string, net::HttpResponse> fixed;  // These come first.
  std::map<std::string, std::function<Task<net::HttpResponse>(const net::HttpRequest&)>> handlers;
  std::vector<net::HttpRequest> seen;

 private:
  Task<net::HttpResponse> answer(const net::HttpRequest& request) {
    seen.push_back(request);
    if (fixed.contains(request.path)) co_return fixed[request.path];
    if (documents.contains(request.path)) co_return reply(documents[request.path]);
    if (handlers.contains(request.path)) co_return co_await handlers[request.path](request);
    co_return net::HttpResponse{.status = 404};
  }

  net::HttpServer server_;
  std::string origin_;
};

}  // namespace vitrine::auth
