#include "host/sites.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace vitrine::host {
namespace {

// Browsers send every *.localhost to this machine, and count it as a site of its own.
constexpr std::string_view default_sandbox_host = "sandbox.localhost";

std::optional<net::Url> parse_host(std::string_view scheme, std::string_view header) {
  if (header.find_first_of("/@?#\\") != std::string_view::npos) return std::nullopt;
  return net::Url::parse(fmt::format("{}://{}", scheme, header));
}

bool names(std::string_view header, const std::optional<net::Url>& url) {
  const auto named = url ? parse_host(url->scheme, header) : std::nullopt;
  return named && named->authority() == url->authority();
}

}  // namespace

std::optional<Origins> Sites::page_at(std::string_view host_header) const {
  if (is_sandbox(host_header)) return std::nullopt;
  auto page = settings_.public_url;
  if (!names(host_header, page)) {
    // On any port, since a tunnel or a container may change it.
    page = parse_host("http", host_header);
    if (!page) return std::nullopt;
    const std::string own = base::lowercase(settings_.listen_host);
    const bool is_own = page->host == own || page->host == '[' + own + ']';
    if (!is_own && !net::is_loopback(page->host)) return std::nullopt;
  }
  return Origins{*page, settings_.sandbox_url.value_or(
                            net::Url{page->scheme, std::string(default_sandbox_host), page->port})};
}

bool Sites::is_sandbox(std::string_view host_header) const {
  if (settings_.sandbox_url) return names(host_header, settings_.sandbox_url);
  const auto named = parse_host("http", host_header);
  return named && named->host == default_sandbox_host;
}

std::optional<std::string> Sites::embedder(std::string_view origin,
                                           std::string_view host_header) const {
  const auto url = net::Url::parse(origin);
  const auto origins = url ? page_at(url->authority()) : std::nullopt;
  if (!origins || origins->page.origin() != origin || !names(host_header, origins->sandbox)) {
    return std::nullopt;
  }
  return origins->page.origin();
}

}  // namespace vitrine::host
