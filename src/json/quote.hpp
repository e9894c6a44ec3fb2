#pragma once

#include <string>
#include <string_view>

namespace vitrine::json {

// Appends the text as a JSON string. What is not UTF-8 becomes U+FFFD.
void append_quoted(std::string& out, std::string_view text);

}  // namespace vitrine::json
