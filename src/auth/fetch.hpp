#pragma once

#include <string>

#include "auth/reach.hpp"
#include "json/value.hpp"
#include "net/http_client.hpp"

// HTTP to addresses that others have named, within reach and within limits of size and time.
// These throw Failure for an address out of reach, and Unreachable if there is no whole answer.
namespace vitrine::auth {

inline constexpr async::Duration fetch_time_limit = std::chrono::seconds(15);

struct Answer {
  bool is_ok() const { return status / 100 == 2 && body.is_object(); }
  bool is_outage() const { return status >= 500 || status == 429 || status == 408; }

  int status = 0;
  net::Headers headers;
  json::Value body;  // Null if it is not JSON.
  // How far the URLs in this answer may reach: no further in than its sender, or who named it.
  Zone zone = Zone::internet;
};

// Follows no redirect. The body of an event stream is not read.
Task<Answer> fetch(async::Loop& loop, net::HttpCall call, Zone from);

// Gets a public document, and follows a few redirects.
Task<Answer> fetch_document(async::Loop& loop, std::string url, Zone from);

// How a message names a URL, whose path or query may be secret.
std::string site_of(std::string_view url);

// Says that the site gave this answer instead of the one that was due.
Unreachable out_of_order(std::string_view url, const Answer& answer);

}  // namespace vitrine::auth
