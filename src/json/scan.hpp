#pragma once

#include <cstddef>
#include <string_view>

// For walking the text of a Raw, which is valid and has no blanks, without building a tree.
namespace vitrine::json {

// The place after the string that opens at `quote`.
std::size_t end_of_string(std::string_view text, std::size_t quote);

// The place after the value that starts at `start`.
std::size_t end_of_value(std::string_view text, std::size_t start);

}  // namespace vitrine::json
