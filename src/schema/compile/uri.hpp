#pragma once

#include <string>
#include <string_view>

namespace vitrine::schema {

struct Uri {
  std::string document;  // All before the `#`.
  std::string fragment;  // Percent-decoded.
};

// Resolves a reference as RFC 3986 does, in any scheme. The base has no fragment and may be empty.
Uri resolve_uri(std::string_view base, std::string_view reference);

}  // namespace vitrine::schema
