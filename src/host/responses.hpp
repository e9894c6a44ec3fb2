#pragma once

#include <string_view>

#include "json/raw.hpp"
#include "net/http_server.hpp"

namespace vitrine::host {

net::HttpResponse json_response(const json::Raw& body, int status = 200);

// For the API: {"error": message}.
net::HttpResponse error_response(int status, std::string_view message);

// Plain text, as for someone who has opened the address in a browser.
net::HttpResponse text_response(int status, std::string_view message);

// Adds the headers that every response has. One without a policy of its own gets one that allows
// nothing, because on the sandbox origin any page without a policy would be a way out.
net::HttpResponse hardened(net::HttpResponse response);

}  // namespace vitrine::host
