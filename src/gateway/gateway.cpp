#include "gateway/gateway.hpp"

#include "gateway/own_tools.hpp"
#include "mcp/protocol.hpp"
#include "mcp/server/http_checks.hpp"
#include "net/url.hpp"

namespace vitrine::gateway {

Gateway::Gateway(const Workshop& workshop, Options options)
    : workshop_(workshop), options_(std::move(options)) {
  own_tools::add(workshop_, options_);
}

Gateway::Site& Gateway::site_of(const std::string& server) {
  if (const auto found = sites_.find(server); found != sites_.end()) return found->second;
  std::vector<gate::Upstream*> servers = workshop_.catalogue.all();
  std::erase_if(servers, [&](const gate::Upstream* one) {
    return server.empty() ? !one->settings().disabled_because.empty()
                          : one->settings().name != server;
  });
  return sites_.try_emplace(server, workshop_, options_, servers).first->second;
}

Task<net::HttpResponse> Gateway::handle(const net::HttpRequest& request, std::string user) {
  constexpr std::string_view base = "/mcp/";
  const std::string server =
      request.path.starts_with(base) ? net::percent_decode(request.path.substr(base.size())) : "";
  if (!server.empty() && !workshop_.catalogue.find(server)) {
    const mcp::RpcError unknown(mcp::error_code::invalid_request,
                                "Vitrine has no server of that name.");
    co_return mcp::server::json_response(404, mcp::server::Reply::refusal({}, unknown));
  }
  co_return co_await site_of(server).http.handle(request, std::move(user));
}

}  // namespace vitrine::gateway
