#pragma once

#include "gate/views/view_rows.hpp"
#include "host/sites.hpp"
#include "net/http_server.hpp"
#include "store/database.hpp"

// The sandbox site. It serves the outer frame of each open view, and nothing else.
namespace vitrine::host {

std::string proxy_url(const Origins& origins, const gate::View& view);

// The app's inner frame inherits this response's policy, which was stored with the view.
Task<net::HttpResponse> serve_sandbox(const net::HttpRequest& request, const Sites& sites,
                                      store::Database& database);

}  // namespace vitrine::host
