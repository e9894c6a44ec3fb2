#pragma once

#include <stop_token>
#include <string>

#include "async/loop.hpp"
#include "net/http.hpp"

namespace vitrine::mcp {

// The Bearer challenge of a 401 or 403. It is the server's text, and any part may be empty.
struct Challenge {
  // From every WWW-Authenticate header. Other schemes, and what cannot be read, are passed over.
  static Challenge parse(const net::Headers& headers);

  bool wants_more_scope() const { return error == "insufficient_scope"; }

  std::string error;
  std::string scope;  // Separated by spaces.
  std::string resource_metadata;
};

// Where the HTTP transport gets one user's bearer token for one server. What these throw reaches
// the caller as a NoAnswer, so it must hold no secret.
class Credentials {
 public:
  virtual ~Credentials() = default;

  // The token for the next request, or empty if there is none.
  virtual Task<std::string> token(std::stop_token stop) = 0;

  // The server refused a request that carried `refused`, which may be empty. True if token() now
  // gives another: the request did not run, so it is sent once more. `last_try` is set when that
  // one is refused too, and nothing more will be sent.
  virtual Task<bool> on_challenge(Challenge challenge, std::string refused, bool last_try,
                                  std::stop_token stop) = 0;
};

}  // namespace vitrine::mcp
