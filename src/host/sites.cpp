#include "host/sites.hpp"

#include <fmt/core.h>

namespace vitrine::host {
namespace {

// Browsers send every *.localhost to this machine, and count it as a site of its own.
constexpr std::string_view default_sandbox_host = "sandbox.localhost";

std::optional<net::Url> parse_host(std::string_view scheme, std::string_view header) {
  if (header.find_first_of("/@?#\\") != std::string_view::npos) return std::nullopt;
  return net::Url::parse(fmt::format("{}://{}", scheme, header));
}

}  // namespace

bool names(std::string_view header, const std::optional<net::Url>& url) {
  const auto named = url ? parse_host(url->scheme, header) : std::nullopt;
  return named && named->authority() == url->authority();
}

net::Url Origins::sandbox_of(std::string_view label) const {
  return {sandbox.scheme, fmt::format("{}.{}", label, wildcard_domain), sandbox.port};
}

const Sites::Named& Sites::named_by(std::string_view host_header) const {
  if (last_ && last_->header == host_header) return *last_;
  const bool is_of_sandbox = names_sandbox(host_header);
  return last_.emplace(Named{std::string(host_header), is_of_sandbox,
                             is_of_sandbox ? std::nullopt : page_named_by(host_header)});
}

std::optional<Origins> Sites::page_named_by(std::string_view host_header) const {
  auto page = settings_.public_url;
  if (!names(host_header, page)) {
    // On any port, since a tunnel or a container may change it.
    page = parse_host("http", host_header);
    if (!page) return std::nullopt;
    const std::string own = base::lowercase(settings_.listen_host);
    const bool is_own = page->host == own || page->host == '[' + own + ']';
    if (!is_own && !net::is_loopback(page->host)) return std::nullopt;
  }
  if (settings_.sandbox_url)
    return Origins{*page, *settings_.sandbox_url, settings_.wildcard_domain};
  const std::string domain(default_sandbox_host);
  return Origins{*page, {page->scheme, domain, page->port}, domain};
}

bool Sites::names_sandbox(std::string_view host_header) const {
  const auto named = parse_host("http", host_header);
  if (!named) return false;
  const auto is_below = [&](std::string_view domain) {
    const std::string_view host = named->host;
    return !domain.empty() && host.ends_with(domain) &&
           host.substr(0, host.size() - domain.size()).ends_with('.');
  };
  if (settings_.sandbox_url) {
    return names(host_header, settings_.sandbox_url) || is_below(settings_.wildcard_domain);
  }
  return named->host == default_sandbox_host || is_below(default_sandbox_host);
}

std::optional<Origins> Sites::page_with_origin(std::string_view origin) const {
  const auto url = net::Url::parse(origin);
  const auto origins = url ? page_at(url->authority()) : std::nullopt;
  return origins && origins->page.origin() == origin ? origins : std::nullopt;
}

}  // namespace vitrine::host
