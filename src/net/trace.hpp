#pragma once

#include <string>

#include "net/http.hpp"

namespace vitrine::net {

inline constexpr std::string_view request_id_header = "X-Request-Id";

// What ties a request to the work that it causes: its id, and its W3C trace context. Each part is
// empty unless it was given in its proper form.
struct Trace {
  static Trace of(const Headers& headers);
  static Trace of(std::string_view parent, std::string_view state);

  std::string_view trace_id() const;

  std::string request_id;
  std::string parent;
  std::string state;
};

}  // namespace vitrine::net
