#pragma once

#include <exception>
#include <initializer_list>
#include <string>
#include <string_view>

#include "json/value.hpp"
#include "net/http.hpp"

namespace vitrine::model {

inline constexpr std::size_t max_calls = 256;  // In one reply.

// What went wrong with one request, before it is put into words. It may hold the key.
struct Fault : std::exception {
  enum class Kind {
    // What the provider's errors mean.
    wrong_key,
    no_credit,
    unknown_model,
    context_full,
    rate_limit,
    overloaded,
    server_error,
    wrong_address,
    refused,
    // What Vitrine finds.
    unreachable,
    broken,
    stalled,
    foreign,
    too_large,
  };

  Fault(Kind what, std::string cause = {}) : kind(what), detail(std::move(cause)) {}

  static Fault of_response(int status, net::Headers headers, std::string_view body);
  static bool is_error(const json::Value& event);
  static Fault in_stream(const json::Value& event);
  static Fault too_many_calls();

  // Whether the detail holds one of these, which are in lower case.
  bool mentions(std::initializer_list<std::string_view> phrases) const;

  Kind kind;
  std::string detail;  // The provider's or libcurl's own words, if any.
  int status = 0;      // Of the response, if that was the error.
  net::Headers headers;
};

// Mends broken characters. Null for what is not JSON.
json::Value parse_leniently(std::string_view text);

}  // namespace vitrine::model
