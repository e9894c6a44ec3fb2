#pragma once

#include <string>
#include <string_view>

namespace vitrine::schema {

// Rewrites what PCRE2 would read otherwise than ECMA-262 does. The rest is left alone, so that the
// `(?i)` or `[[:alpha:]]` of a server written in Python or Go means what its author meant.
std::string to_pcre2_syntax(std::string_view pattern);

}  // namespace vitrine::schema
