#include "mcp/server/dispatch.hpp"

#include <cmath>
#include <limits>

#include "base/limits.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "json/write.hpp"
#include "mcp/protocol.hpp"
#include "mcp/server/era.hpp"
#include "mcp/server/input_rounds.hpp"
#include "mcp/server/listening.hpp"

namespace vitrine::mcp::server {
namespace {

json::Raw string_or_number(const json::Raw& value) {
  const bool fits = value.kind() == json::Kind::string || value.kind() == json::Kind::number;
  return fits ? value : json::Raw();
}

std::function<void(const Progress&)> progress_to(const Sender& sender, const json::Raw& fields) {
  return [&sender, token = string_or_number(fields["progressToken"]),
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

// A legacy client's level is its session's, and a modern one's is its request's.
std::function<void(const json::Raw&)> log_to(const Sender& sender, const json::Raw& fields,
                                             Era era) {
  const json::Raw asked = fields[meta::log_level];
  if (era == Era::modern && !asked.is_null() && !log_level_in(asked)) {
    throw RpcError(error_code::invalid_params, "There is no such log level.");
  }
  return [&sender, era, least = log_level_in(asked)](const json::Raw& params) {
    const auto level = era == Era::modern ? least : sender.session->log_level();
    if (!level || log_level_in(params["level"]) < level || sender.cancelled.stop_requested())
      return;
    sender.notify(make_notification("notifications/message", params));
  };
}

Task<json::Raw> listen(async::Loop& loop, Service& service, const Message& request,
                       const Sender& sender) {
  const Listening listening(service, request, sender);
  const async::Event ended(loop);
  const auto end = [&] { ended.set(); };
  const std::stop_callback on_cancel(sender.cancelled, end);
  const std::stop_callback on_close(sender.closing, end);
  co_await ended.wait();
  co_return listening.result();
}

Task<json::Raw> handled(Service& service, const Message& message, const Sender& sender, Era era) {
  const bool modern = era == Era::modern;
  const json::Raw fields = message.params["_meta"];
  Request request{.method = message.method,
                  .params = message.params,
                  .peer = {modern, sender.user,
                           modern ? fields[meta::client_info]["name"].value().string()
                                  : sender.session->client_name(),
                           modern ? Capabilities::of(fields[meta::client_capabilities])
                                  : sender.session->capabilities()},
                  .headers = sender.headers,
                  .cancelled = sender.cancelled,
                  .progress = progress_to(sender, fields),
                  .log = log_to(sender, fields, era)};
  try {
    co_return co_await handle_with_input(service, request, sender);
  } catch (const RpcError& error) {
    if (!modern || error.code() != error_code::legacy_resource_not_found) throw;
    throw RpcError(error_code::invalid_params, error.what(), error.data());
  }
}

Task<json::Raw> legacy_result_of(Service& service, const Message& message, const Sender& sender) {
  if (message.method == "ping") co_return json::object();
  if (message.method == "initialize") {
    sender.session->initialize(message.params);
    co_await service.prepare();
    co_return initialize_result(service.identity(), message.params);
  }
  if (json::Raw own = sender.session->answer(message); !own.is_null()) co_return own;
  co_return co_await handled(service, message, sender, Era::legacy);
}

Task<json::Raw> result_of(async::Loop& loop, Service& service, const Message& message,
                          const Sender& sender) {
  if (era_of(message, sender.session != nullptr) == Era::legacy)
    co_return co_await legacy_result_of(service, message, sender);

  const std::string& method = message.method;
  if (method == "initialize" || method == "ping") throw method_not_found(method);
  json::Raw result;
  if (method == "server/discover") {
    co_await service.prepare();
    result = discover_result(service.identity());
  } else if (method == "subscriptions/listen") {
    result = co_await listen(loop, service, message, sender);
  } else {
    result = co_await handled(service, message, sender, Era::modern);
  }
  co_return modern_result(service.identity(), method, result);
}

Task<Reply> reply_to(async::Loop& loop, Service& service, const Message& request,
                     const Sender& sender) {
  try {
    json::Raw message = make_result(request.id, co_await result_of(loop, service, request, sender));
    if (message.size() > limits::message_bytes.get()) {
      throw RpcError(error_code::internal_error,
                     fmt::format("The result is over the limit of {} for a message.",
                                 limits::message_bytes.text()));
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

Task<std::optional<Reply>> dispatch(async::Loop& loop, Service& service, const Message& request,
                                    const Sender& sender) {
  if (sender.cancelled.stop_requested()) co_return std::nullopt;
  Reply reply = co_await reply_to(loop, service, request, sender);
  if (sender.cancelled.stop_requested()) co_return std::nullopt;
  co_return reply;
}

RpcError method_not_found(std::string_view method) {
  return {error_code::method_not_found, "Unknown method: " + base::abbreviate(method, 100)};
}

}  // namespace vitrine::mcp::server
