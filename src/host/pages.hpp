#pragma once

#include "host/sites.hpp"
#include "net/http_server.hpp"

namespace vitrine::host {

// The host page and its files. They hold no data, so they need no sign-in.
net::HttpResponse serve_page(const net::HttpRequest& request, const Origins& origins);

}  // namespace vitrine::host
