#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vitrine::base {

// Replaces each invalid sequence with U+FFFD.
std::string valid_utf8(std::string_view bytes);

// At most `limit` bytes of valid UTF-8, and an ellipsis if anything was cut.
std::string abbreviate(std::string_view text, std::size_t limit);

// Writes each ASCII control character as \xNN.
std::string escape_controls(std::string_view text);

// The same, as valid UTF-8 in double quotes. It is a JSON string, and a Prometheus label.
std::string quoted_line(std::string_view text);

// These three know ASCII only.
bool same_but_for_case(std::string_view a, std::string_view b);
std::string lowercase(std::string_view text);
std::string_view trim(std::string_view text);

// In `pattern`, a `*` stands for any run of characters.
bool matches(std::string_view pattern, std::string_view text);

// The parts point into `text`. Empty parts are kept.
std::vector<std::string_view> split(std::string_view text, char separator);

}  // namespace vitrine::base
