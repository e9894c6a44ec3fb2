#include "host/sandbox.hpp"

#include <fmt/core.h>

#include "apps/csp.hpp"
#include "gate/view_rows.hpp"
#include "host/embedded.hpp"
#include "host/responses.hpp"

namespace vitrine::host {
namespace {

constexpr std::string_view prefix = "/view/";

}  // namespace

std::string proxy_url(const Origins& origins, const std::string& view) {
  return fmt::format("{}{}{}?host={}", origins.sandbox.origin(), prefix, view,
                     net::percent_encode(origins.page.origin()));
}

Task<net::HttpResponse> serve_sandbox(const net::HttpRequest& request, const Sites& sites,
                                      store::Database& database) {
  const auto claimed = request.query.find("host");
  const auto embedder = claimed == request.query.end()
                            ? std::nullopt
                            : sites.embedder(claimed->second, request.header("Host").value_or(""));
  if (request.method != "GET" || !request.path.starts_with(prefix) || !embedder) {
    co_return text_response(404, "Not found.");
  }

  const auto ui = co_await database.read([&](store::Sql& sql) {
    const auto view = gate::view_rows::find(sql, request.path.substr(prefix.size()));
    return view ? std::optional(gate::view_rows::stored_ui(sql, view->template_hash))
                : std::nullopt;
  });
  if (!ui) co_return text_response(404, "This view is closed.");

  const std::string policy = fmt::format(
      "{}; frame-ancestors {}", apps::content_security_policy((*ui)["csp"].value()), *embedder);
  co_return net::HttpResponse{.headers = {{"Content-Type", "text/html; charset=utf-8"},
                                          {"Content-Security-Policy", policy},
                                          {"X-DNS-Prefetch-Control", "off"}},
                              .body = std::string(embedded::proxy_html())};
}

}  // namespace vitrine::host
