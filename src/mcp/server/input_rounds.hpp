#pragma once

#include "mcp/server/dispatch.hpp"

namespace vitrine::mcp::server {

// Has the service handle a request, and sees to the input that it asks for. A legacy client is
// asked here. A modern one gets the `input_required` result. Throws RpcError, also if the service
// asks for what the client has not declared.
Task<json::Raw> handle_with_input(Service& service, Request& request, const Sender& sender);

}  // namespace vitrine::mcp::server
