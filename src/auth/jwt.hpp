#pragma once

#include <optional>
#include <string>
#include <vector>

#include "json/value.hpp"

namespace vitrine::auth {

// A JSON Web Token. Nothing in it is true until is_signed_by() says so.
struct Jwt {
  // Nothing if the text does not start with a JOSE header. Throws Failure if it does, and is
  // damaged or names an algorithm other than RS, PS or ES with 256, 384 or 512.
  static std::optional<Jwt> parse(const std::string& token);

  // The keys of a JWKS that could have signed it.
  std::vector<json::Value> keys_in(const json::Value& key_set) const;

  // Takes up to a millisecond or so, and may run on any thread.
  bool is_signed_by(const json::Value& key) const;

  std::string text;
  json::Value header;
  json::Value claims;
};

}  // namespace vitrine::auth
