// Boost.JSON's serializer does the same, but its set-up costs ten times what a key does.
#include "json/quote.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace vitrine::json {
namespace {

constexpr bool is_control(char byte) {
  return static_cast<unsigned char>(byte) < 0x20;
}

constexpr bool takes_backslash(char byte) {
  return byte == '"' || byte == '\\';
}

void append_control(std::string& out, char control) {
  constexpr std::string_view named = "\b\f\n\r\t";
  if (const auto place = named.find(control); place != std::string_view::npos) {
    out += {'\\', "bfnrt"[place]};
  } else {
    out += fmt::format("\\u{:04x}", int{control});
  }
}

// What a text has that needs more than copying, as bits.
enum Care : std::uint8_t { has_control = 1, has_quote = 2, has_non_ascii = 4 };

constexpr std::uint8_t care_for(char byte) {
  return (is_control(byte) ? has_control : 0) | (takes_backslash(byte) ? has_quote : 0) |
         ((byte & 0x80) != 0 ? has_non_ascii : 0);
}

// The compiler makes the second loop take many bytes at a time, which a key is too short for.
std::uint8_t care_for(std::string_view text) {
  constexpr std::size_t short_bytes = 64;
  static constexpr auto table = [] {
    std::array<std::uint8_t, 256> of_byte{};
    for (std::size_t byte = 0; byte < of_byte.size(); ++byte)
      of_byte[byte] = care_for(static_cast<char>(byte));
    return of_byte;
  }();
  std::uint8_t care = 0;
  if (text.size() < short_bytes) {
    for (const char byte : text) care |= table[static_cast<unsigned char>(byte)];
  } else {
    for (const char byte : text) care |= care_for(byte);
  }
  return care;
}

// For text without control characters. It has no branch, as quoted JSON is full of quotes.
void append_with_backslashes(std::string& out, std::string_view text) {
  constexpr std::size_t part_bytes = 512;
  static constexpr auto widths = [] {
    std::array<std::uint8_t, 256> of_byte{};
    of_byte.fill(1);
    of_byte['"'] = of_byte['\\'] = 2;
    return of_byte;
  }();
  for (; !text.empty(); text.remove_prefix(std::min(part_bytes, text.size()))) {
    std::array<char, 2 * part_bytes> escaped;
    char* next = escaped.data();
    for (const char byte : text.substr(0, part_bytes)) {
      *next = '\\';
      next += widths[static_cast<unsigned char>(byte)];
      next[-1] = byte;
    }
    out.append(escaped.data(), next - escaped.data());
  }
}

}  // namespace

void append_quoted(std::string& out, std::string_view text) {
  const std::size_t start = out.size();
  if (!append_quoted_bytes(out, text)) mend_utf8(out, start);
}

void mend_utf8(std::string& text, std::size_t start) {
  const std::string_view end = std::string_view(text).substr(start);
  if (!simdjson::validate_utf8(end)) text.replace(start, end.size(), base::valid_utf8(end));
}

bool append_quoted_bytes(std::string& out, std::string_view text) {
  const std::uint8_t care = care_for(text);

  // So that a text with many quotes is not moved as it grows.
  if ((care & has_quote) != 0 && out.empty())
    out.reserve(out.size() + text.size() + (text.size() / 3));
  out += '"';
  while ((care & has_control) != 0) {
    const std::size_t run = std::ranges::find_if(text, is_control) - text.begin();
    if (run == text.size()) break;
    append_with_backslashes(out, text.substr(0, run));
    append_control(out, text[run]);
    text.remove_prefix(run + 1);
  }
  if ((care & has_quote) != 0) {
    append_with_backslashes(out, text);
  } else {
    out += text;
  }
  out += '"';
  return (care & has_non_ascii) == 0;
}

}  // namespace vitrine::json
