#include "net/http.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "base/text.hpp"

namespace vitrine::net {

std::optional<std::string_view> find_header(const Headers& headers, std::string_view name) {
  for (const auto& [key, value] : headers) {
    if (key.size() == name.size() && base::same_but_for_case(key, name)) return value;
  }
  return std::nullopt;
}

std::string media_type(const Headers& headers) {
  const std::string_view type = find_header(headers, "Content-Type").value_or("");
  return base::lowercase(base::trim(type.substr(0, type.find(';'))));
}

bool is_token(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    if (c == '-' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')) return true;
    return std::string_view("0123456789!#$%&'*+.^_`|~").find(c) != std::string_view::npos;
  });
}

void check_headers(const Headers& headers) {
  for (const auto& [name, value] : headers) {
    if (!is_token(name)) throw std::invalid_argument("\"" + name + "\" is not a valid header name");
    // It stops at a NUL too.
    if (std::strcspn(value.c_str(), "\r\n") != value.size()) {
      throw std::invalid_argument("The value of the header " + name + " holds a line break");
    }
  }
}

}  // namespace vitrine::net
