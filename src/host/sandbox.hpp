#pragma once

#include "host/sites.hpp"
#include "net/http_server.hpp"
#include "store/database.hpp"

// The sandbox site. It serves the outer frame of each open view, and nothing else.
namespace vitrine::host {

std::string proxy_url(const Origins& origins, const std::string& view);

// The app's inner frame inherits this response's policy, which comes from the stored template.
Task<net::HttpResponse> serve_sandbox(const net::HttpRequest& request, const Sites& sites,
                                      store::Database& database);

}  // namespace vitrine::host
