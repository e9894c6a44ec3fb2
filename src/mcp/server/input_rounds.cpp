#include "mcp/server/input_rounds.hpp"

#include <fmt/core.h>

#include "base/crypto.hpp"
#include "json/write.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::mcp::server {
namespace {

constexpr int max_rounds = 50;

// The capabilities that an input request needs and the client lacks, or null.
json::Raw lacking(const Peer& peer, const json::Value& input) {
  const std::string& method = input["method"].string();
  if (method == "elicitation/create") {
    const std::string_view mode = input["params"]["mode"].string() == "url" ? "url" : "form";
    return peer.can_elicit(mode)
               ? json::Raw()
               : json::object({{"elicitation", json::object({{mode, json::object()}})}});
  }
  const std::string capability = method.substr(0, method.find('/'));
  return peer.capabilities.declared.value().find(capability)
             ? json::Raw()
             : json::object({{capability, json::object()}});
}

void check_capabilities(const Peer& peer, const json::Raw& inputs) {
  for (const auto& [key, input] : inputs.members()) {
    const json::Raw missing = lacking(peer, input.value());
    if (missing.is_null()) continue;
    throw RpcError(
        peer.modern ? error_code::capability_missing : error_code::invalid_request,
        fmt::format("This request needs a client with the capability {}.", missing.text()),
        json::object({{"requiredCapabilities", missing}}));
  }
}

// An elicitation that fails counts as cancelled, so that the service can end in its own way.
Task<json::Raw> ask_legacy_client(const json::Raw& input, const Sender& sender) {
  const std::string method = input["method"].value().string();
  json::Raw params = input["params"];
  if (params["mode"].text() == R"("url")" && params["elicitationId"].is_null()) {
    params = params.with("elicitationId", json::to_raw(base::random_id()));
  }
  std::stop_source stop;
  const auto end = [&] { stop.request_stop(); };
  const std::stop_callback on_cancel(sender.cancelled, end);
  const std::stop_callback on_close(sender.closing, end);
  json::Raw response;
  try {
    response = co_await sender.session->ask(method, params, sender.request, stop.get_token());
  } catch (const RpcError& error) {
    if (method != "elicitation/create") {
      throw RpcError(error_code::internal_error,
                     fmt::format("The client refused {}: {}", method, error.what()));
    }
  }
  co_return response.is_null() ? json::object({{"action", "cancel"}}) : response;
}

bool asks_for_input(const json::Raw& result) {
  constexpr std::string_view type = R"("input_required")";
  // A search for the word is far quicker than a walk through a result with a screen's descriptor.
  if (result.size() < json::Raw::large_bytes &&
      result.text().find(type.substr(1)) == std::string_view::npos)
    return false;
  return result["resultType"].text() == type;
}

}  // namespace

Task<json::Raw> handle_with_input(Service& service, Request& request, const Sender& sender) {
  const json::Raw first_params = request.params;
  for (int round = 0; round < max_rounds; ++round) {
    json::Raw result = co_await service.handle(request);
    const bool may_ask = request.method == "tools/call" || request.method == "resources/read" ||
                         request.method == "prompts/get";
    if (!may_ask || !asks_for_input(result)) co_return result;
    const json::Raw inputs = result["inputRequests"];
    check_capabilities(request.peer, inputs);
    if (request.peer.modern || request.cancelled.stop_requested()) co_return result;
    if (!sender.request) {
      throw RpcError(error_code::invalid_request,
                     "This request needs input, so Accept must list text/event-stream.");
    }

    json::ObjectWriter responses;
    for (const auto& [key, input] : inputs.members())
      responses.add(key, co_await ask_legacy_client(input, sender));
    request.params = first_params.with("inputResponses", responses.finish());
    if (const json::Raw state = result["requestState"]; !state.is_null())
      request.params = request.params.with("requestState", state);
  }
  throw RpcError(error_code::internal_error,
                 fmt::format("There was no result after {} rounds of input.", max_rounds));
}

}  // namespace vitrine::mcp::server
