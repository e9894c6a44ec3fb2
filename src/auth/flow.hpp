#pragma once

#include <map>
#include <string>

namespace vitrine::auth {

// A sign-in that waits for the browser to come back.
struct Started {
  std::string url;    // Where to send the browser. It is https, or http on loopback.
  std::string state;  // The `state` that the callback will carry.
  // Opaque and secret. The caller keeps it, ties it to the browser that started, lets it expire,
  // and gives it to finish() once, in any process.
  std::string pending;
};

// The decoded query of the callback, as in net::HttpRequest.
using Query = std::map<std::string, std::string, std::less<>>;

}  // namespace vitrine::auth
