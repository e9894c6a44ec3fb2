#pragma once

#include "host/sites.hpp"
#include "net/http_server.hpp"
#include "views/view_rows.hpp"

// The sandbox site. It serves the outer frame of each open view, and spare ones, and nothing else.
namespace vitrine::host {

std::string proxy_url(const Origins& origins, const views::Frame& frame);

// The app's inner frame inherits this response's policy, which was stored with the view.
Task<net::HttpResponse> serve_sandbox(const net::HttpRequest& request, const Sites& sites,
                                      store::Database& database);

}  // namespace vitrine::host
