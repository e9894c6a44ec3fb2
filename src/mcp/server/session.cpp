#include "mcp/server/session.hpp"

#include "base/crypto.hpp"
#include "base/defer.hpp"
#include "json/write.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::mcp::server {

Session::Session(async::Loop& loop, Service& service, Send unasked)
    : loop_(loop), service_(service), unasked_(std::move(unasked)), interests_(service) {}

void Session::initialize(const json::Raw& params) {
  client_name_ = params["clientInfo"]["name"].value().string();
  capabilities_ = Capabilities::of(json::Raw::parse(params["capabilities"].text()));
}

void Session::take_up(const json::Raw& params) {
  initialize(params);
  id_prefix_ = base::random_id() + '-';
}

bool Session::is_astray(const Message& message) const {
  if (!message.is_response() || message.id.is_null()) return false;
  const json::Value id = message.id.value();
  return id_prefix_.empty() ? id.is_string() : !id.string().starts_with(id_prefix_);
}

void Session::follow_notices() {
  if (notices_) return;
  interests_.want_all_lists();
  notices_ = service_.subscribe([this](const Notice& notice) { pass_on(notice); });
}

json::Raw Session::answer(const Message& request) {
  if (request.method == "resources/subscribe") {
    interests_.watch(request.params["uri"].value().string());
  } else if (request.method == "resources/unsubscribe") {
    interests_.unwatch(request.params["uri"].value().string());
  } else if (request.method == "logging/setLevel" &&
             service_.identity().capabilities["logging"].is_object()) {
    const auto level = log_level_in(request.params["level"]);
    if (!level) throw RpcError(error_code::invalid_params, "There is no such log level.");
    log_level_ = *level;
  } else {
    return {};
  }
  return json::object();
}

void Session::take(const Message& message) {
  if (message.method == "notifications/initialized") follow_notices();
  const auto asked = asked_.find(message.id.text());
  if (!message.is_response() || asked == asked_.end()) return;
  if (message.type == Message::Type::error) {
    asked->second.reject(std::make_exception_ptr(RpcError::from(message.error)));
  } else {
    asked->second.resolve(message.result.is_object() ? message.result : json::object());
  }
}

void Session::pass_on(const Notice& notice) const {
  if (notice.kind == Notice::Kind::log) {
    if (log_level_in(notice.params["level"]) >= log_level_)
      unasked_(make_notification("notifications/message", notice.params));
  } else if (const json::Raw wanted = interests_.notification_for(notice); !wanted.is_null()) {
    unasked_(wanted);
  }
}

Task<json::Raw> Session::ask(std::string method, json::Raw params, const Send& send,
                             std::stop_token stop) {
  if (closed_ || stop.stop_requested()) co_return json::Raw();
  ++next_id_;
  const json::Raw id = id_prefix_.empty() ? json::to_raw(next_id_)
                                          : json::to_raw(id_prefix_ + std::to_string(next_id_));
  const async::Promise<json::Raw> response(loop_);
  const auto entry = asked_.emplace(id.text(), response).first;
  const base::Defer forget([&] { asked_.erase(entry); });
  const std::stop_callback on_stop(stop, [&] { response.resolve({}); });
  send(make_request(id, method, params));
  const json::Raw result = co_await response.get();
  if (result.is_null() && !closed_)
    unasked_(make_notification("notifications/cancelled", json::object({{"requestId", id}})));
  co_return result;
}

void Session::close() {
  closed_ = true;
  notices_.reset();
  for (const auto& [id, response] : asked_) response.resolve({});
}

}  // namespace vitrine::mcp::server
