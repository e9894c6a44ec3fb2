#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/nowide/utf/convert.hpp>

namespace vitrine::base {
namespace {

constexpr auto lower_letter = [](char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
};

}  // namespace

std::string valid_utf8(std::string_view bytes) {
  // The decoder swallows the byte that breaks a sequence. Converting only the runs of non-ASCII
  // bytes keeps it from swallowing a quote or a line break.
  const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  if (std::ranges::all_of(bytes, is_ascii)) return std::string(bytes);
  std::string text;
  text.reserve(bytes.size());
  const char* end = bytes.data() + bytes.size();
  for (const char* next = bytes.data(); next != end;) {
    const char* run = std::find_if_not(next, end, is_ascii);
    text.append(next, run);
    next = std::find_if(run, end, is_ascii);
    text += boost::nowide::utf::convert_string<char>(run, next);
  }
  return text;
}

std::string abbreviate(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return valid_utf8(text);
  while (limit > 0 && boost::nowide::utf::utf_traits<char>::is_trail(text[limit])) --limit;
  return valid_utf8(text.substr(0, limit)) + "…";
}

std::string escape_controls(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte == 0x7f) {
      escaped += fmt::format("\\x{:02x}", byte);
    } else {
      escaped += c;
    }
  }
  return escaped;
}

bool same_but_for_case(std::string_view a, std::string_view b) {
  // Most that differ do so at once.
  if (a.size() != b.size() || (!a.empty() && lower_letter(a[0]) != lower_letter(b[0])))
    return false;
  return a == b || std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lower_letter(c);
  return lower;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string quoted_line(std::string_view text) {
  std::string quoted = "\"";
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return std::move(quoted.append(text) += '"');
  for (const char c : escape_controls(valid_utf8(text))) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    const bool may_be_escape = text.size() >= 3 && text[0] == '%';
    const auto byte = may_be_escape ? to_number<unsigned>(text.substr(1, 2), 16) : std::nullopt;
    decoded += byte ? static_cast<char>(*byte) : text[0];
    text.remove_prefix(byte ? 3 : 1);
  }
  return decoded;
}

bool is_plain_name(std::string_view name, std::size_t max_length) {
  constexpr std::string_view allowed =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-.";
  return !name.empty() && name.size() <= max_length &&
         name.find_first_not_of(allowed) == std::string_view::npos;
}

bool matches(std::string_view pattern, std::string_view text) {
  if (pattern == "*") return true;
  if (pattern.find('*') == std::string_view::npos) return pattern == text;
  const std::vector<std::string_view> parts = split(pattern, '*');
  if (!text.starts_with(parts.front())) return false;
  text.remove_prefix(parts.front().size());
  for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
    const std::size_t found = text.find(parts[i]);
    if (found == std::string_view::npos) return false;
    text.remove_prefix(found + parts[i].size());
  }
  return text.ends_with(parts.back());
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

}  // namespace vitrine::base
