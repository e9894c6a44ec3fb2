#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

namespace vitrine::author {

struct Token {
  enum class Kind {
    none,
    word,
    mark,           // One character of punctuation.
    string,         // Also a template with nothing to fill in.
    template_head,  // Up to the first `${`.
    other,          // A regular expression, or a later part of a template.
  };

  bool is(std::string_view code) const { return written == code; }
  bool is_word() const { return kind == Kind::word; }
  bool is_string() const { return kind == Kind::string; }
  bool starts_text() const { return is_string() || kind == Kind::template_head; }

  Kind kind = Kind::none;
  std::string_view written;
  std::string_view text;  // Without its quotes. Escapes stay as written.
};

// JavaScript without its comments, enough to tell code from text. It parses nothing, and so takes
// any syntax. The tokens point into the script.
class Tokens {
 public:
  explicit Tokens(std::string_view script);

  std::size_t size() const { return tokens_.size(); }
  // Outside the script, which `at - 1` may be too, there is a token of no kind.
  const Token& operator[](std::size_t at) const;
  // Whether the tokens from `at` on are written so.
  bool reads(std::size_t at, std::initializer_list<std::string_view> code) const;
  // The script's text from one token to another, with both.
  std::string_view span(std::size_t first, std::size_t last) const;

 private:
  std::vector<Token> tokens_;
};

}  // namespace vitrine::author
