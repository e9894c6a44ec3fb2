#pragma once

#include "host/api/request.hpp"

// One function for each route in router.cpp, which also turns what they throw into responses.
namespace vitrine::host::api {

// account.cpp
Response sign_in(const Request& request);
Response sign_out(const Request& request);
Response list_grants(const Request& request);
Response revoke_grant(const Request& request);

// audit.cpp
Response list_audit(const Request& request);

// servers.cpp
Response list_servers(const Request& request);
Response retry_server(const Request& request);
Response list_tools(const Request& request);

// conversations.cpp
Response list_conversations(const Request& request);
Response create_conversation(const Request& request);
Response get_conversation(const Request& request);
Response launch_call(const Request& request);

// calls.cpp
Task<gate::Call> own_call(const Request& request);  // The call that the route names.
Response get_call(const Request& request);
Response get_result(const Request& request);
Response get_approval(const Request& request);
Response approve_call(const Request& request);
Response deny_call(const Request& request);
Response cancel_call(const Request& request);

// views.cpp
Response open_view(const Request& request);
Response get_view_result(const Request& request);
Response call_from_view(const Request& request);
Response close_view(const Request& request);

// events.cpp
Response stream_events(const Request& request);

}  // namespace vitrine::host::api
