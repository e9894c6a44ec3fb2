#include "mcp/server/listening.hpp"

#include "json/write.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::mcp::server {

Listening::Listening(Service& service, const Message& request, const Sender& sender)
    : id_(json::Raw::parse(request.id.text())),  // A copy, which lets the request's text go.
      notify_(sender.notify),
      cancelled_(sender.cancelled),
      interests_(service) {
  const json::Value filter = request.params["notifications"].value();
  if (!filter.is_object())
    throw RpcError(error_code::invalid_params, "notifications must be an object.");
  if (!sender.request)
    throw RpcError(error_code::invalid_request, "Accept must list text/event-stream.");
  notify_(make_notification(
      "notifications/subscriptions/acknowledged",
      json::object({{"_meta", tag()}, {"notifications", interests_.want(filter)}})));
  notices_ = service.subscribe([this](const Notice& notice) {
    const json::Raw wanted = interests_.notification_for(notice, id_);
    if (!wanted.is_null() && !cancelled_.stop_requested()) notify_(wanted);
  });
}

json::Raw Listening::result() const {
  return json::object({{"_meta", tag()}});
}

json::Raw Listening::tag() const {
  return json::object({{meta::subscription_id, id_}});
}

}  // namespace vitrine::mcp::server
