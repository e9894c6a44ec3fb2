#include "mcp/server/dispatch.hpp"

#include <cmath>
#include <limits>

#include "base/log.hpp"
#include "base/text.hpp"
#include "json/write.hpp"
#include "mcp/protocol.hpp"
#include "mcp/server/era.hpp"

namespace vitrine::mcp::server {
namespace {

json::Raw string_or_number(const json::Raw& value) {
  const bool fits = value.kind() == json::Kind::string || value.kind() == json::Kind::number;
  return fits ? value : json::Raw();
}

std::function<void(const Progress&)> progress_to(const Sender& sender, const Message& request) {
  return [&sender, token = string_or_number(request.params["_meta"]["progressToken"]),
          last = std::numeric_limits<double>::lowest()](const Progress& progress) mutable {
    const bool grown = std::isfinite(progress.done) && progress.done > last;
    if (token.is_null() || !grown || sender.cancelled.stop_requested()) return;
    last = progress.done;
    json::ObjectWriter params;
    params.add("progressToken", token).add("progress", progress.done);
    if (progress.total && std::isfinite(*progress.total)) params.add("total", *progress.total);
    if (!progress.message.empty()) params.add("message", progress.message);
    sender.notify(make_notification("notifications/progress", params.finish()));
  };
}

Task<json::Raw> result_of(Service& service, const Message& message, const Sender& sender) {
  const Era era = era_of(message, sender.legacy);
  const std::string& method = message.method;
  if (method == "initialize" || method == "ping") {
    if (era == Era::modern) throw method_not_found(method);
    co_return method == "ping" ? json::object()
                               : initialize_result(service.identity(), message.params);
  }

  json::Raw result;
  if (method == "server/discover") {
    result = discover_result(service.identity());
  } else {
    const Request request{.method = method,
                          .params = message.params,
                          .cancelled = sender.cancelled,
                          .progress = progress_to(sender, message)};
    result = co_await service.handle(request);
  }
  co_return era == Era::modern ? modern_result(service.identity(), method, result) : result;
}

Task<Reply> reply_to(Service& service, const Message& request, const Sender& sender) {
  try {
    json::Raw message = make_result(request.id, co_await result_of(service, request, sender));
    if (message.text().size() > max_message_bytes) {
      throw RpcError(error_code::internal_error,
                     fmt::format("The result is over the limit of {} MiB for a message.",
                                 max_message_bytes >> 20));
    }
    co_return Reply{.message = std::move(message)};
  } catch (const RpcError& error) {
    co_return Reply::refusal(request.id, error);
  } catch (const std::exception& error) {
    log::error("{} failed: {}", base::abbreviate(request.method, 100), error.what());
    co_return Reply::refusal(request.id, {error_code::internal_error,
                                          "Internal error. The server's log has the cause."});
  }
}

}  // namespace

Reply Reply::refusal(const json::Raw& id, const RpcError& error) {
  return {.message = make_error(id, error), .error_code = error.code()};
}

Message read_message(std::string_view text) {
  json::Raw raw;
  try {
    raw = json::Raw::parse_mending(text);
    if (raw.kind() == json::Kind::array) {
      throw RpcError(error_code::invalid_request, "Batches are not supported. Send one message.");
    }
    return Message::from(raw);
  } catch (const json::ParseError& error) {
    throw BadMessage({error_code::parse_error, fmt::format("Not JSON: {}", error.what())}, {});
  } catch (const RpcError& error) {
    throw BadMessage(error, string_or_number(raw["id"]));
  }
}

Task<std::optional<Reply>> dispatch(Service& service, const Message& request,
                                    const Sender& sender) {
  if (sender.cancelled.stop_requested()) co_return std::nullopt;
  Reply reply = co_await reply_to(service, request, sender);
  if (sender.cancelled.stop_requested()) co_return std::nullopt;
  co_return reply;
}

RpcError method_not_found(std::string_view method) {
  return {error_code::method_not_found, "Unknown method: " + base::abbreviate(method, 100)};
}

}  // namespace vitrine::mcp::server
