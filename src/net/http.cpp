#include "net/http.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/text.hpp"

namespace vitrine::net {

std::optional<std::string_view> find_header(const Headers& headers, std::string_view name) {
  const std::string wanted = base::lowercase(name);
  for (const auto& [key, value] : headers) {
    if (key.size() == wanted.size() && base::lowercase(key) == wanted) return value;
  }
  return std::nullopt;
}

std::string media_type(const Headers& headers) {
  const std::string_view type = find_header(headers, "Content-Type").value_or("");
  return base::lowercase(base::trim(type.substr(0, type.find(';'))));
}

bool is_token(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return c > ' ' && c < 0x7f &&
           std::string_view("\"(),/:;<=>?@[\\]{}").find(c) == std::string::npos;
  });
}

void check_headers(const Headers& headers) {
  for (const auto& [name, value] : headers) {
    if (!is_token(name)) throw std::invalid_argument("\"" + name + "\" is not a valid header name");
    if (value.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos) {
      throw std::invalid_argument("The value of the header " + name + " holds a line break");
    }
  }
}

}  // namespace vitrine::net
