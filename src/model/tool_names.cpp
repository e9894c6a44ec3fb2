#include "model/tool_names.hpp"

#include <fmt/core.h>

#include <cctype>

#include "base/crypto.hpp"

namespace vitrine::model {
namespace {

constexpr std::size_t mark_length = 6;

// Gemini refuses a name that starts with a digit or a hyphen.
bool starts_well(std::string_view name) {
  return !name.empty() && (std::isalpha(static_cast<unsigned char>(name[0])) || name[0] == '_');
}

bool is_legal(std::string_view name) {
  return name.size() <= max_name_length && starts_well(name) && legal_characters(name) == name;
}

// Letters that tell apart tools whose names were shortened or changed.
std::string mark_of(std::string_view server, std::string_view tool, int attempt) {
  std::string mark =
      base::sha256_hex(fmt::format("{}\n{}\n{}", server, tool, attempt)).substr(0, mark_length);
  for (char& c : mark) {
    if (c <= '9') c = static_cast<char>('g' + (c - '0'));
  }
  return mark;
}

std::string alias(std::string_view server, std::string_view tool, int attempt) {
  // A name that leaves little room for a mark has few aliases, and they can all be taken.
  constexpr int attempts_at_full_length = 32;
  std::string ending = legal_characters(tool);
  if (ending.size() > max_name_length || attempt >= attempts_at_full_length) {
    ending = ending.substr(0, max_name_length - mark_length - 2);
  }
  const std::string mark = mark_of(server, tool, attempt) + "__";
  const std::size_t room = max_name_length - ending.size();
  if (room <= mark.size() + 1) return mark.substr(0, room) + ending;
  std::string start = legal_characters(server);
  if (!starts_well(start)) start.insert(0, "_");
  return fmt::format("{}_{}{}", start.substr(0, room - mark.size() - 1), mark, ending);
}

}  // namespace

std::string legal_characters(std::string_view text) {
  std::string legal;
  for (const char c : text) {
    if (std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '-') {
      legal += c;
    } else if (!legal.ends_with('_')) {
      legal += '_';
    }
  }
  return legal;
}

std::string ToolNames::add(std::string_view server, std::string_view tool) {
  std::string name = fmt::format("{}__{}", server, tool);
  for (int attempt = 0; !is_legal(name) || !taken_.insert(name).second; ++attempt) {
    name = alias(server, tool, attempt);
  }
  return name;
}

}  // namespace vitrine::model
