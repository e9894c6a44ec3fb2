#pragma once

#include <string>
#include <string_view>

namespace vitrine::json {

// Appends the text as a JSON string. What is not UTF-8 becomes U+FFFD.
void append_quoted(std::string& out, std::string_view text);

// The same in two steps, since checking many short strings costs far more than checking them as
// one. The first is true if the text is ASCII, and so needs no second.
bool append_quoted_bytes(std::string& out, std::string_view text);
void mend_utf8(std::string& text, std::size_t start = 0);

}  // namespace vitrine::json
