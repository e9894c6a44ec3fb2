#pragma once

#include "net/url.hpp"

namespace vitrine::host {

// The origins of the host page and of its sandbox, as one browser sees them.
struct Origins {
  // The sandbox origin that is this label's alone. It needs a wildcard domain.
  net::Url sandbox_of(std::string_view label) const;

  net::Url page;
  net::Url sandbox;             // The one that views share.
  std::string wildcard_domain;  // Every name below it reaches the sandbox. Empty if there is none.
};

// One port serves two sites, the host and the sandbox, told apart by the Host header. Any other
// name is refused, which is what stops DNS rebinding.
class Sites {
 public:
  struct Settings {
    std::string listen_host;
    std::optional<net::Url> public_url;
    std::optional<net::Url> sandbox_url;
    std::string wildcard_domain;
  };

  explicit Sites(Settings settings) : settings_(std::move(settings)) {}

  // Nothing unless the header names the host page.
  std::optional<Origins> page_at(std::string_view host_header) const {
    return named_by(host_header).page;
  }

  bool is_sandbox(std::string_view host_header) const { return named_by(host_header).is_sandbox; }

  // Nothing unless that is a host page's origin, in its plain spelling.
  std::optional<Origins> page_with_origin(std::string_view origin) const;

 private:
  struct Named {
    std::string header;
    bool is_sandbox = false;
    std::optional<Origins> page;
  };

  const Named& named_by(std::string_view host_header) const;
  bool names_sandbox(std::string_view host_header) const;
  std::optional<Origins> page_named_by(std::string_view host_header) const;

  Settings settings_;
  mutable std::optional<Named> last_;  // Most requests in a row name the same.
};

// Whether a Host header names that origin.
bool names(std::string_view host_header, const std::optional<net::Url>& url);

}  // namespace vitrine::host
