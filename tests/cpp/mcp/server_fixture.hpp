#pragma once

#include <fmt/core.h>

#include "async/event.hpp"
#include "json/write.hpp"
#include "mcp/server/dispatch.hpp"

namespace vitrine::mcp::server {

// Each method shows one way in which a service can behave.
class SampleService : public Service {
 public:
  explicit SampleService(async::Loop& loop) : waiting(loop), released(loop) {}

  const Identity& identity() const override { return identity_; }

  Task<json::Raw> handle(const Request& request) override {
    const std::string& method = request.method;
    if (method == "echo" || method == "tools/list" || method == "tools/call") {
      co_return request.params["say"].is_null() ? json::object() : request.params["say"];
    }
    if (method == "refuse") throw RpcError(-32602, "No.", json::array({1}));
    if (method == "crash") throw std::runtime_error("secret");
    if (method == "count") {
      request.progress({.done = 1, .total = 2, .message = "half"});
      request.progress({.done = 1});
      request.progress({.done = 2});
    } else if (method == "wait") {
      const std::stop_callback on_cancel(request.cancelled, [this] { released.set(); });
      request.progress({.done = 1});
      waiting.set();
      co_await released.wait();
      request.progress({.done = 2});
      saw_cancellation = request.cancelled.stop_requested();
    } else if (method == "release") {
      released.set();
    } else {
      throw method_not_found(method);
    }
    co_return json::object();
  }

  async::Event waiting;
  async::Event released;
  bool saw_cancellation = false;

 private:
  Identity identity_{
      .name = "sample", .version = "1", .capabilities = json::Raw::parse(R"({"tools":{}})")};
};

// In a transcript, ({...}) is an object with "jsonrpc", and capitals stand for longer text.
inline std::string expand(std::string text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> abbreviations{{
      {"({", R"({"jsonrpc":"2.0",)"},
      {"})", "}"},
      {"MODERN", R"("_meta":{"@protocolVersion":"2026-07-28","@clientCapabilities":{}})"},
      {"SIGNED", R"("_meta":{"@serverInfo":{"name":"sample","version":"1"}})"},
      {"COMPLETE", R"("resultType":"complete")"},
      {"VERSIONS", R"(["2026-07-28","2025-11-25","2025-06-18","2025-03-26"])"},
      {"@", "io.modelcontextprotocol/"},
  }};
  for (const auto& [brief, full] : abbreviations) {
    for (auto at = text.find(brief); at != std::string::npos; at = text.find(brief, at)) {
      text.replace(at, brief.size(), full);
    }
  }
  return text;
}

}  // namespace vitrine::mcp::server
