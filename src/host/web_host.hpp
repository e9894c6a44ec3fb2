#pragma once

#include "host/services.hpp"
#include "host/sign_ins.hpp"
#include "host/sites.hpp"
#include "net/http_server.hpp"

namespace vitrine::host {

// The largest request, and so the largest arguments, that the web host takes.
inline constexpr std::size_t max_request_bytes = std::size_t{16} << 20;

// Answers the browser: the page, its API and the sandbox.
class WebHost {
 public:
  WebHost(const Services& services, Sites::Settings sites, std::string token);

  Task<net::HttpResponse> handle(const net::HttpRequest& request);

 private:
  Task<net::HttpResponse> handle_by_site(const net::HttpRequest& request);

  Services services_;
  Sites sites_;
  SignIns sign_ins_;
};

}  // namespace vitrine::host
