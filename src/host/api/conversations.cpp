#include "host/api/handlers.hpp"
#include "host/responses.hpp"
#include "host/wire.hpp"
#include "json/write.hpp"

namespace vitrine::host::api {
namespace {

gate::Gate::Request tool_request(const Request& request) {
  return {request.text("server"), request.text("tool"), request.text("argumentsJson")};
}

}  // namespace

Response list_conversations(const Request& request) {
  const auto all = co_await request.conversations.list(request.user);
  co_return json_response(
      json::object({{"conversations", json::array_of(all, wire::conversation)}}));
}

Response create_conversation(const Request& request) {
  co_return json_response(wire::conversation(co_await request.conversations.create(request.user)));
}

Response get_conversation(const Request& request) {
  const chat::Transcript found = co_await request.conversations.read(request.user, request.id);
  co_return json_response(
      json::object({{"conversation", wire::conversation(found.conversation)},
                    {"revision", found.revision},
                    {"calls", json::array_of(found.calls, wire::call)},
                    {"messages", json::array_of(found.messages, wire::message)}}));
}

Response launch_call(const Request& request) {
  co_return json_response(wire::call(
      co_await request.conversations.launch(request.user, request.id, tool_request(request))));
}

Response look_up(const Request& request) {
  co_return json_response(co_await request.conversations.look_up(
      request.user, request.id, tool_request(request), request.http.disconnected));
}

}  // namespace vitrine::host::api
