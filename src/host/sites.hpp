#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "net/url.hpp"

namespace vitrine::host {

// The origins of the host page and of its sandbox, as one browser sees them.
struct Origins {
  net::Url page;
  net::Url sandbox;
};

// One port serves two sites, the host and the sandbox, told apart by the Host header. Any other
// name is refused, which is what stops DNS rebinding.
class Sites {
 public:
  struct Settings {
    std::string listen_host;
    std::optional<net::Url> public_url;
    std::optional<net::Url> sandbox_url;
  };

  explicit Sites(Settings settings) : settings_(std::move(settings)) {}

  // Nothing unless the header names the host page.
  std::optional<Origins> page_at(std::string_view host_header) const;

  bool is_sandbox(std::string_view host_header) const;

  // The origin, in its plain spelling, if it is a host page that uses the sandbox at that header.
  std::optional<std::string> embedder(std::string_view origin, std::string_view host_header) const;

 private:
  Settings settings_;
};

}  // namespace vitrine::host
