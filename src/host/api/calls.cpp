#include "gate/call_rows.hpp"
#include "host/api/handlers.hpp"
#include "host/responses.hpp"
#include "host/wire.hpp"

namespace vitrine::host::api {

Task<gate::Call> own_call(const Request& request) {
  return request.database.read(
      [&](store::Sql& sql) { return gate::call_rows::get_own(sql, request.user, request.id); });
}

Response get_call(const Request& request) {
  co_return json_response(wire::call(co_await own_call(request)));
}

Response get_result(const Request& request) {
  const gate::Call call = co_await own_call(request);
  co_return json_response(co_await request.database.read(
      [&](store::Sql& sql) { return gate::call_rows::result(sql, call.id); }));
}

Response get_approval(const Request& request) {
  co_return json_response(wire::approval(co_await own_call(request)));
}

Response approve_call(const Request& request) {
  gate::Gate::Approval approval{.edited_arguments = request.optional_text("argumentsJson")};
  if (const auto scope = request.optional_text("grant")) {
    approval.grant = base::from_name<gate::GrantScope>(*scope);
    if (!approval.grant) throw MalformedRequest("A grant is for view, conversation or always.");
  }
  co_return json_response(
      wire::call(co_await request.gate.approve(request.user, request.id, approval)));
}

Response deny_call(const Request& request) {
  co_return json_response(wire::call(co_await request.gate.deny(request.user, request.id)));
}

Response cancel_call(const Request& request) {
  co_return json_response(wire::call(co_await request.gate.cancel(request.user, request.id)));
}

}  // namespace vitrine::host::api
