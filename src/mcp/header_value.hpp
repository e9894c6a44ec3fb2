#pragma once

#include <optional>
#include <string>
#include <string_view>

// How Mcp-Name and Mcp-Param-* carry text that a header cannot hold as it is.
namespace vitrine::mcp {

std::string encode_header_value(std::string_view text);

// Nothing if the value claims to be Base64 and is not.
std::optional<std::string> decode_header_value(std::string_view value);

}  // namespace vitrine::mcp
