#include "sdk/call_context.hpp"

#include "json/write.hpp"
#include "mcp/log_level.hpp"
#include "sdk/codec.hpp"

// The loop runs what is posted here before it learns that the handler has returned, so the request
// is still alive.
namespace vitrine::sdk {

void CallContext::progress(double done, std::optional<double> total, std::string_view message) {
  if (!within_budget()) return;
  loop_.post(
      [&request = request_, report = mcp::server::Progress{done, total, std::string(message)}] {
        request.progress(report);
      });
}

void CallContext::log(LogLevel level, std::string_view message) {
  const std::string_view name = base::name_of(static_cast<mcp::LogLevel>(level));
  const json::Raw params = json::object({{"level", name}, {"data", message}});
  loop_.post([&request = request_, params] { request.log(params); });
}

Json CallContext::client_capabilities() const {
  return json_of(request_.peer.capabilities.declared);
}

// A handler may report from its innermost loop without flooding the client.
bool CallContext::within_budget() {
  constexpr int burst = 100;
  constexpr std::chrono::milliseconds interval(50);
  if (reports_ >= burst + (std::chrono::steady_clock::now() - started_) / interval) return false;
  ++reports_;
  return true;
}

}  // namespace vitrine::sdk
