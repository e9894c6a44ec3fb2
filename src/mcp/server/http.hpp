#pragma once

#include "mcp/server/service.hpp"
#include "net/http_server.hpp"

namespace vitrine::mcp::server {

// Streamable HTTP at the path /mcp, for a server that listens on loopback. It refuses a Host or
// an Origin that is not this machine. An answer is JSON, or an event stream once there is
// progress to send. A client that hangs up cancels its request.
net::HttpServer::Handler loopback_http_handler(async::Loop& loop, Service& service);

}  // namespace vitrine::mcp::server
