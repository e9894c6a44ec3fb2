#include "mcp/header_value.hpp"

#include <algorithm>

#include "base/crypto.hpp"
#include "base/text.hpp"

namespace vitrine::mcp {
namespace {

constexpr std::string_view prefix = "=?base64?";
constexpr std::string_view suffix = "?=";

bool is_marked(std::string_view value) {
  return value.starts_with(prefix) && value.substr(prefix.size()).ends_with(suffix);
}

}  // namespace

std::string encode_header_value(std::string_view text) {
  const bool printable = std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
  if (printable && base::trim(text) == text && !is_marked(text)) return std::string(text);
  return std::string(prefix).append(base::to_base64(text)).append(suffix);
}

std::optional<std::string> decode_header_value(std::string_view value) {
  if (!is_marked(value)) return std::string(value);
  value.remove_prefix(prefix.size());
  value.remove_suffix(suffix.size());
  return base::from_base64(value);
}

}  // namespace vitrine::mcp
