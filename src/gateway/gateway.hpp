#pragma once

#include "gateway/endpoint.hpp"
#include "mcp/server/http.hpp"

namespace vitrine::gateway {

// The MCP endpoints: one for all servers together, and one for each alone.
class Gateway {
 public:
  Gateway(const Workshop& workshop, Options options);

  mcp::server::Service& all_servers() { return site_of("").endpoint; }

  // For `/mcp` and `/mcp/SERVER`. The caller has checked Host and Origin, and signed `user` in.
  Task<net::HttpResponse> handle(const net::HttpRequest& request, std::string user);

 private:
  struct Site {
    Site(const Workshop& workshop, const Options& options,
         const std::vector<gate::Upstream*>& servers)
        : endpoint(workshop, options, servers), http(workshop.loop, endpoint) {}

    Endpoint endpoint;
    mcp::server::HttpBinding http;
  };

  // Each is made when it is first used. The one for all servers has no name.
  Site& site_of(const std::string& server);

  Workshop workshop_;
  Options options_;
  std::map<std::string, Site> sites_;
};

}  // namespace vitrine::gateway
