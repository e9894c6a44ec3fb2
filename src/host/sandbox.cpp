#include "host/sandbox.hpp"

#include "apps/csp.hpp"
#include "host/embedded.hpp"
#include "host/responses.hpp"
#include "views/spare_frames.hpp"

namespace vitrine::host {
namespace {

constexpr std::string_view prefix = "/view/";

net::Url sandbox_for(const Origins& origins, const views::Frame& frame) {
  return frame.own_host ? origins.sandbox_of(frame.id) : origins.sandbox;
}

}  // namespace

std::string proxy_url(const Origins& origins, const views::Frame& frame) {
  return fmt::format("{}{}{}?host={}", sandbox_for(origins, frame).origin(), prefix, frame.id,
                     net::percent_encode(origins.page.origin()));
}

Task<net::HttpResponse> serve_sandbox(const net::HttpRequest& request, const Sites& sites,
                                      store::Database& database) {
  const auto claimed = request.query.find("host");
  const auto origins =
      claimed == request.query.end() ? std::nullopt : sites.page_with_origin(claimed->second);
  if (request.method != "GET" || !request.path.starts_with(prefix) || !origins) {
    co_return text_response(404, "Not found.");
  }

  const auto frame = co_await database.read([&](store::Sql& sql) {
    const std::string id = request.path.substr(prefix.size());
    const auto open = views::view_rows::find(sql, id);
    return open ? open->frame() : views::spare_frames::find(sql, id);
  });
  // On another view's origin, this one's policy could be borrowed.
  if (!frame || !names(request.header("Host").value_or(""), sandbox_for(*origins, *frame))) {
    co_return text_response(404, "This view is closed.");
  }

  const std::string policy =
      fmt::format("{}; frame-ancestors {}", frame->csp, origins->page.origin());
  co_return net::HttpResponse{
      .headers = {{"Content-Type", "text/html; charset=utf-8"},
                  {"Content-Security-Policy", policy},
                  {"Connection-Allowlist", apps::connection_allowlist(frame->csp)},
                  {"Permissions-Policy", frame->permissions_policy},
                  {"Origin-Agent-Cluster", "?1"},
                  {"X-DNS-Prefetch-Control", "off"}},
      .body = std::string(embedded::proxy_html())};
}

}  // namespace vitrine::host
