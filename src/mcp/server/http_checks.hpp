#pragma once

#include <optional>

#include "mcp/jsonrpc.hpp"
#include "mcp/server/dispatch.hpp"
#include "net/http_server.hpp"

// What Streamable HTTP asks of a request, apart from its message.
namespace vitrine::mcp::server {

net::HttpResponse json_response(int status, const Reply& reply);

// Refuses a request whose Host or Origin is not this machine, as from a page of another site.
std::optional<net::HttpResponse> refuse_unless_local(const net::HttpRequest& request);

// Refuses all but a POST of JSON from a client that takes JSON.
std::optional<net::HttpResponse> refuse_unless_json_post(const net::HttpRequest& request);

bool accepts_events(const net::HttpRequest& request);

// Whether the headers are those of a legacy client. Throws RpcError if they name an unknown
// version, or do not agree with the message.
bool check_protocol_headers(const net::HttpRequest& request, const Message& message);

}  // namespace vitrine::mcp::server
