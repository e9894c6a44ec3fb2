#include "host/web_host.hpp"

#include "base/crypto.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "host/api/router.hpp"
#include "host/large_requests.hpp"
#include "host/pages.hpp"
#include "host/sandbox.hpp"

namespace vitrine::host {

namespace {

enum class Part {
  api,
  mcp,
  download,
  resource_metadata,
  oauth_client,
  health,
  readiness,
  metrics,
  page
};

// What is at each path and below it. Every other path is the page's.
// tests/interop/team/routes.spec.ts holds this against its own list of who may use what.
constexpr auto roots = std::to_array<std::pair<std::string_view, Part>>({
    {"/api", Part::api},
    {"/mcp", Part::mcp},
    {"/mcp-download", Part::download},
    {"/.well-known/oauth-protected-resource", Part::resource_metadata},
    {"/oauth/client.json", Part::oauth_client},
    {"/healthz", Part::health},
    {"/readyz", Part::readiness},
    {"/metrics", Part::metrics},
});

Part part_at(std::string_view path) {
  for (const auto& [root, part] : roots) {
    if (path.starts_with(root) && (path == root || path[root.size()] == '/')) return part;
  }
  return Part::page;
}

}  // namespace

WebHost::WebHost(const Parts& parts, const net::HttpServer& server, Sites::Settings sites,
                 std::string origin, std::string token, McpRoutes mcp)
    : parts_(parts),
      sites_(std::move(sites)),
      sign_ins_(parts.loop, parts.workers, parts.database, parts.authority, std::move(token)),
      origin_(std::move(origin)),
      mcp_(std::move(mcp)),
      authentication_(sign_ins_, origin_, mcp_.endpoint),
      operations_(parts, sign_ins_, server) {}

Task<net::HttpResponse> WebHost::handle(net::HttpRequest& request) {
  const base::Timestamp began = base::now();
  net::Trace trace = net::Trace::of(request.headers);
  if (trace.request_id.empty()) {
    trace.request_id = base::random_id();
    std::erase_if(request.headers, [](const auto& header) {
      return base::same_but_for_case(header.first, net::request_id_header);
    });
    request.headers.emplace_back(net::request_id_header, trace.request_id);
  }
  net::HttpResponse response = hardened(co_await handle_by_site(request));
  response.headers.emplace_back(net::request_id_header, trace.request_id);
  operations_.count(response.status);
  // Never the query, which may hold a token.
  log::record("request", {{"requestId", trace.request_id},
                          {"traceId", trace.trace_id()},
                          {"method", request.method},
                          {"path", std::string_view(request.path).substr(0, 500)},
                          {"status", response.status},
                          {"durationMs", base::now() - began}});
  co_return response;
}

Task<> WebHost::note_too_large(const net::HttpRequest& request, std::string cause) {
  const auto origins = sites_.page_at(request.header("Host").value_or(""));
  if (!origins || request.method != "POST") co_return;
  const Part part = part_at(request.path);
  const api::Request asked{parts_, sign_ins_, request, *origins};
  try {
    if (part == Part::api) {
      co_await audit_large_api_request(asked, cause);
    } else if (part == Part::mcp) {
      const access::Session session = co_await authentication_.session_of(request);
      co_await audit_large_mcp_request(asked, session.person.id, cause);
    }
  } catch (const store::StoreError& error) {
    log::error("Cannot record a refusal: {}", error.what());
  } catch (const std::runtime_error&) {
    co_return;  // It came from nobody who could have made that call.
  }
}

Task<net::HttpResponse> WebHost::handle_by_site(const net::HttpRequest& request) {
  const std::string_view name = request.header("Host").value_or("");
  if (sites_.is_sandbox(name)) co_return co_await serve_sandbox(request, sites_, parts_.database);

  // Probes come by a machine's address, so these answer to any name.
  const Part part = part_at(request.path);
  if (part == Part::health) co_return text_response(200, "Alive.");
  if (part == Part::readiness) co_return co_await operations_.readiness();
  if (part == Part::metrics) co_return co_await operations_.metrics(request);

  const auto origins = sites_.page_at(name);
  if (!origins) {
    co_return text_response(403,
                            "Vitrine does not answer to this host name. To use it, set publicUrl "
                            "and sandboxUrl in the config.");
  }
  // A sandbox's origin, and an app's opaque "null", are refused like any other site's.
  if (const auto origin = request.header("Origin");
      (part == Part::api || part == Part::mcp) && origin && *origin != origins->page.origin()) {
    co_return error_response(403, "Requests from another origin are refused.");
  }
  switch (part) {
    case Part::api:
      co_return co_await api::route({parts_, sign_ins_, request, *origins});
    case Part::mcp:
      co_return co_await authentication_.handle(request);
    case Part::download:
      co_return co_await mcp_.download(request);
    case Part::resource_metadata:
      co_return authentication_.metadata(request);
    case Part::oauth_client:
      co_return json_response(auth::client_metadata(origin_ + std::string(oauth_client_path),
                                                    origin_ + std::string(oauth_callback_path)));
    default:
      co_return serve_page(request, *origins);
  }
}

}  // namespace vitrine::host
