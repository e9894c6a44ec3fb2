#pragma once

#include "host/services.hpp"
#include "host/sign_ins.hpp"
#include "host/sites.hpp"
#include "net/http_server.hpp"
#include "host/mcp_door.hpp"

namespace vitrine::host {

// The largest request, and so the largest arguments, that the web host takes.
inline constexpr std::size_t max_request_bytes = std::size_t{16} << 20;

// Where an authorization server finds Vitrine's OAuth client.
inline constexpr std::string_view oauth_client_path = "/oauth/client.json";

// What answers outside hosts.
struct McpRoutes {
  // `/mcp` and what is below it, for the user whose bearer token came with the request.
  McpDoor::Endpoint endpoint;
  // What is below `/mcp-download`, for anyone who has the link.
  net::HttpServer::Handler download;
};

// Answers the browser with the page, its API and the sandbox, and lets outside hosts in.
class WebHost {
 public:
  // `origin` is where Vitrine says that it is.
  WebHost(const Services& services, Sites::Settings sites, std::string origin, std::string token,
          McpRoutes mcp);

  void configure(SignInSettings settings) { sign_ins_.configure(std::move(settings)); }

  Task<net::HttpResponse> handle(const net::HttpRequest& request);

 private:
  Task<net::HttpResponse> handle_by_site(const net::HttpRequest& request);

  Services services_;
  Sites sites_;
  SignIns sign_ins_;
  std::string origin_;
  McpRoutes mcp_;
  McpDoor door_;
};

}  // namespace vitrine::host
