// Boost.JSON's serializer does the same, but its set-up costs ten times what a key does.
#include "json/quote.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>

#include "base/text.hpp"

namespace vitrine::json {
namespace {

bool is_control(char byte) {
  return static_cast<unsigned char>(byte) < 0x20;
}

bool takes_backslash(char byte) {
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

// For text without control characters. It has no branch, as quoted JSON is full of quotes.
void append_with_backslashes(std::string& out, std::string_view text) {
  const std::size_t start = out.size();
  out.resize(start + text.size() + std::ranges::count_if(text, takes_backslash));
  char* next = out.data() + start;
  for (const char byte : text) {
    *next = '\\';
    next += static_cast<int>(takes_backslash(byte));
    *next++ = byte;
  }
}

}  // namespace

void append_quoted(std::string& out, std::string_view text) {
  unsigned char bits = 0;
  unsigned char has_control = 0;
  unsigned char has_quote = 0;
  for (const char byte : text) {
    bits |= byte;
    has_control |= static_cast<int>(is_control(byte));
    has_quote |= static_cast<int>(takes_backslash(byte));
  }
  if (bits >= 0x80 && !simdjson::validate_utf8(text))
    return append_quoted(out, base::valid_utf8(text));

  out += '"';
  while (has_control != 0) {
    const std::size_t run = std::ranges::find_if(text, is_control) - text.begin();
    if (run == text.size()) break;
    append_with_backslashes(out, text.substr(0, run));
    append_control(out, text[run]);
    text.remove_prefix(run + 1);
  }
  if (has_quote != 0) {
    append_with_backslashes(out, text);
  } else {
    out += text;
  }
  out += '"';
}

}  // namespace vitrine::json
