#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What the HTTP client and server share.
namespace vitrine::net {

using Headers = std::vector<std::pair<std::string, std::string>>;

// The first header of that name, in any case.
std::optional<std::string_view> find_header(const Headers& headers, std::string_view name);

// Content-Type in lower case, without its parameters.
std::string media_type(const Headers& headers);

// Whether the text may be a header's name.
bool is_token(std::string_view text);

// Throws std::invalid_argument for a name or value that could start another header.
void check_headers(const Headers& headers);

}  // namespace vitrine::net
