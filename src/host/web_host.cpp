#include "host/web_host.hpp"

#include "host/api/router.hpp"
#include "host/pages.hpp"
#include "host/responses.hpp"
#include "host/sandbox.hpp"

namespace vitrine::host {

WebHost::WebHost(const Services& services, Sites::Settings sites, std::string token, McpRoutes mcp)
    : services_(services),
      sites_(std::move(sites)),
      sign_ins_(services.database, std::move(token)),
      mcp_(std::move(mcp)) {}

Task<net::HttpResponse> WebHost::handle(const net::HttpRequest& request) {
  co_return hardened(co_await handle_by_site(request));
}

Task<net::HttpResponse> WebHost::handle_by_site(const net::HttpRequest& request) {
  const std::string_view name = request.header("Host").value_or("");
  if (sites_.is_sandbox(name))
    co_return co_await serve_sandbox(request, sites_, services_.database);

  const auto origins = sites_.page_at(name);
  if (!origins) {
    co_return text_response(403,
                            "Vitrine does not answer to this host name. To use it, set publicUrl "
                            "and sandboxUrl in the config.");
  }
  if (request.path == "/mcp" || request.path.starts_with("/mcp/"))
    co_return co_await handle_mcp(request, *origins);
  if (request.path.starts_with(mcp_.download_path)) co_return co_await mcp_.download(request);
  if (!request.path.starts_with("/api/")) co_return serve_page(request, *origins);
  co_return co_await api::route({services_, sign_ins_, request, *origins});
}

Task<net::HttpResponse> WebHost::handle_mcp(const net::HttpRequest& request,
                                            const Origins& origins) {
  if (const auto origin = request.header("Origin"); origin && *origin != origins.page.origin()) {
    co_return error_response(403, "Requests from another origin are refused.");
  }
  if (auto user = sign_ins_.user_of_bearer(request.header("Authorization").value_or(""))) {
    co_return co_await mcp_.endpoint(request, std::move(*user));
  }
  net::HttpResponse refusal =
      error_response(401, "Send Vitrine's token in the header Authorization: Bearer TOKEN.");
  refusal.headers.emplace_back("WWW-Authenticate", "Bearer");
  co_return refusal;
}

}  // namespace vitrine::host
