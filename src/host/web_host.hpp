#pragma once

#include "host/services.hpp"
#include "host/sign_ins.hpp"
#include "host/sites.hpp"
#include "net/http_server.hpp"

namespace vitrine::host {

// The largest request, and so the largest arguments, that the web host takes.
inline constexpr std::size_t max_request_bytes = std::size_t{16} << 20;

// What answers outside hosts.
struct McpRoutes {
  // `/mcp` and what is below it, for the user whose bearer token came with the request.
  std::function<Task<net::HttpResponse>(const net::HttpRequest&, std::string user)> endpoint;
  // What is below `download_path`, for anyone who has the link.
  std::string_view download_path;
  net::HttpServer::Handler download;
};

// Answers the browser with the page, its API and the sandbox, and lets outside hosts in.
class WebHost {
 public:
  WebHost(const Services& services, Sites::Settings sites, std::string token, McpRoutes mcp);

  Task<net::HttpResponse> handle(const net::HttpRequest& request);

 private:
  Task<net::HttpResponse> handle_by_site(const net::HttpRequest& request);
  Task<net::HttpResponse> handle_mcp(const net::HttpRequest& request, const Origins& origins);

  Services services_;
  Sites sites_;
  SignIns sign_ins_;
  McpRoutes mcp_;
};

}  // namespace vitrine::host
