#include "sdk/tool_service.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "base/text.hpp"
#include "json/write.hpp"
#include "mcp/protocol.hpp"
#include "mcp/server/dispatch.hpp"

namespace vitrine::sdk {
namespace {

using mcp::server::Request;

// So many handlers may block at once. Further calls wait their turn.
constexpr std::size_t worker_threads = 32;

class CallContext final : public Context {
 public:
  CallContext(async::Loop& loop, const Request& request) : loop_(loop), request_(request) {}

  std::stop_token stop_token() const override { return request_.cancelled; }

  void progress(double done, std::optional<double> total, std::string_view message) override {
    if (!within_budget()) return;
    // The loop runs this before it learns that the handler has returned, so the request is alive.
    loop_.post(
        [&request = request_, report = mcp::server::Progress{done, total, std::string(message)}] {
          request.progress(report);
        });
  }

 private:
  // A handler may report from its innermost loop without flooding the client.
  bool within_budget() {
    constexpr int burst = 100;
    constexpr std::chrono::milliseconds interval(50);
    if (sent_ >= burst + (std::chrono::steady_clock::now() - started_) / interval) return false;
    ++sent_;
    return true;
  }

  async::Loop& loop_;
  const Request& request_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::atomic<std::int64_t> sent_ = 0;
};

mcp::server::Identity identity_of(const ServerOptions& options) {
  if (options.name.empty()) throw std::invalid_argument("The server needs a name.");
  return {.name = options.name,
          .title = options.title,
          .version = options.version,
          .instructions = options.instructions,
          .capabilities = json::object({{"tools", json::object()}})};
}

std::vector<Tool> tools_of(const detail::Definition& definition) {
  std::vector<Tool> tools;
  for (const detail::Tool& tool : definition.tools) {
    const std::string& name = tool.options.name;
    try {
      if (std::ranges::count(tools, name, &Tool::name) > 0) {
        throw std::invalid_argument("two tools have this name");
      }
      tools.emplace_back(tool);
    } catch (const std::exception& mistake) {
      throw std::invalid_argument(fmt::format("Tool \"{}\": {}", name, mistake.what()));
    }
  }
  return tools;
}

void require(bool holds, const std::string& rule) {
  if (!holds) throw mcp::RpcError(mcp::error_code::invalid_params, rule);
}

}  // namespace

ToolService::ToolService(async::Loop& loop, const detail::Definition& definition)
    : loop_(loop),
      identity_(identity_of(definition.options)),
      tools_(tools_of(definition)),
      workers_(loop, worker_threads) {}

Task<json::Raw> ToolService::handle(const Request& request) {
  if (request.method == "tools/list") co_return list(request.params);
  if (request.method == "tools/call") co_return co_await call(request);
  throw mcp::server::method_not_found(request.method);
}

json::Raw ToolService::list(const json::Raw& params) const {
  require(params["cursor"].is_null(), "Unknown cursor. The list of tools is one page.");
  return json::object({{"tools", json::array_of(tools_, std::mem_fn(&Tool::listing))}});
}

Task<json::Raw> ToolService::call(const Request& request) {
  const json::Value name = request.params["name"].value();
  require(name.is_string(), "tools/call needs the tool's name, as a string.");
  const auto tool = std::ranges::find(tools_, name.string(), &Tool::name);
  require(tool != tools_.end(), "Unknown tool: " + base::abbreviate(name.string(), 200));
  const json::Raw arguments = request.params["arguments"];
  require(arguments.is_null() || arguments.is_object(), "arguments must be an object.");

  CallContext context(loop_, request);
  co_return co_await workers_.run([&] {
    // A call that was cancelled while it waited for a thread never starts.
    return context.cancelled() ? json::object() : tool->call(arguments, context);
  });
}

}  // namespace vitrine::sdk
