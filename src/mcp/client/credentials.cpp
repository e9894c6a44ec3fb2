#include "mcp/client/credentials.hpp"

#include <map>

#include "base/text.hpp"

namespace vitrine::mcp {
namespace {

void skip(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

std::string_view take_until(std::string_view& text, std::string_view characters) {
  const std::string_view taken = text.substr(0, text.find_first_of(characters));
  text.remove_prefix(taken.size());
  return taken;
}

// Empty for a quotation that never ends.
std::string take_value(std::string_view& text) {
  if (!text.starts_with('"')) return std::string(take_until(text, ", \t"));
  std::string value;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '"') {
      text.remove_prefix(at + 1);
      return value;
    }
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    value += text[at];
  }
  text = {};
  return {};
}

}  // namespace

Challenge Challenge::parse(const net::Headers& headers) {
  std::map<std::string, std::string> found;
  for (const auto& [header, content] : headers) {
    if (base::lowercase(header) != "www-authenticate") continue;
    std::string scheme;
    for (std::string_view text = content; skip(text, ", \t"), !text.empty();) {
      const std::string word = base::lowercase(take_until(text, "=, \t"));
      skip(text, " \t");
      if (!text.starts_with('=')) {
        scheme = word;
        continue;
      }
      skip(text, "= \t");
      std::string value = take_value(text);
      if (scheme == "bearer") found.emplace(word, std::move(value));
    }
  }
  return {found["error"], found["scope"], found["resource_metadata"]};
}

}  // namespace vitrine::mcp
