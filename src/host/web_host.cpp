#include "host/web_host.hpp"

#include "host/api/router.hpp"
#include "host/pages.hpp"
#include "host/responses.hpp"
#include "host/sandbox.hpp"

namespace vitrine::host {

namespace {

enum class Part { api, mcp, download, resource_metadata, oauth_client, page };

// What is at each path and below it. Every other path is the page's. tests/interop/routes.spec.ts
// holds this and the API's table against its own list of who may use what.
constexpr auto parts = std::to_array<std::pair<std::string_view, Part>>({
    {"/api", Part::api},
    {"/mcp", Part::mcp},
    {"/mcp-download", Part::download},
    {"/.well-known/oauth-protected-resource", Part::resource_metadata},
    {"/oauth/client.json", Part::oauth_client},
});

Part part_at(std::string_view path) {
  for (const auto& [root, part] : parts) {
    if (path.starts_with(root) && (path == root || path[root.size()] == '/')) return part;
  }
  return Part::page;
}

}  // namespace

WebHost::WebHost(const Services& services, Sites::Settings sites, std::string origin,
                 std::string token, McpRoutes mcp)
    : services_(services),
      sites_(std::move(sites)),
      sign_ins_(services, std::move(token)),
      origin_(std::move(origin)),
      mcp_(std::move(mcp)),
      door_(sign_ins_, origin_, mcp_.endpoint) {}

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
  const Part part = part_at(request.path);
  // A sandbox's origin, and an app's opaque "null", are refused like any other site's.
  if (const auto origin = request.header("Origin");
      (part == Part::api || part == Part::mcp) && origin && *origin != origins->page.origin()) {
    co_return error_response(403, "Requests from another origin are refused.");
  }
  switch (part) {
    case Part::api:
      co_return co_await api::route({services_, sign_ins_, request, *origins});
    case Part::mcp:
      co_return co_await door_.enter(request);
    case Part::download:
      co_return co_await mcp_.download(request);
    case Part::resource_metadata:
      co_return door_.metadata(request);
    case Part::oauth_client:
      co_return json_response(auth::client_metadata(origin_ + std::string(oauth_client_path),
                                                    origin_ + std::string(oauth_callback_path)));
    case Part::page:
      break;
  }
  co_return serve_page(request, *origins);
}

}  // namespace vitrine::host
