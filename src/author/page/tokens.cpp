#include "author/page/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <set>

namespace vitrine::author {
namespace {

using enum Token::Kind;

bool is_word_character(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) || c == '_' || c == '$' || byte >= 0x80;
}

class Lexer {
 public:
  Lexer(std::string_view script, std::vector<Token>& tokens) : script_(script), tokens_(tokens) {}

  void run() {
    while (at_ < script_.size()) {
      start_ = at_;
      const char c = script_[at_++];
      if (c == '"' || c == '\'') {
        quoted(c);
      } else if (c == '`') {
        template_part(true);
      } else if (c == '/') {
        slash();
      } else if (is_word_character(c)) {
        while (at_ < script_.size() && is_word_character(script_[at_])) ++at_;
        add(word);
      } else if (!std::isspace(static_cast<unsigned char>(c))) {
        punctuation(c);
      }
    }
  }

 private:
  void punctuation(char c) {
    if (c == '{') braces_.push_back(false);
    if (c == '}' && pop(braces_)) return template_part(false);
    if (c == '(') parentheses_.push_back(last().is("if") || last().is("for") || last().is("while"));
    if (c == ')') closed_condition_ = pop(parentheses_);
    add(mark);
  }

  // A string ends with its line at the latest, which limits what a misread slash can cost.
  void quoted(char quote) {
    while (at_ < script_.size()) {
      const char c = next();
      if (c == quote || c == '\n') return add(string, 1);
    }
  }

  void template_part(bool is_first) {
    while (at_ < script_.size()) {
      const char c = next();
      if (c == '`') return add(is_first ? string : other, 1);
      if (c != '$' || !take('{')) continue;
      braces_.push_back(true);
      return add(is_first ? template_head : other, 2);
    }
  }

  void slash() {
    if (take('/')) {
      at_ = std::min(script_.find('\n', at_), script_.size());
    } else if (take('*')) {
      at_ = std::min(script_.find("*/", at_), script_.size() - 2) + 2;
    } else if (expects_value()) {
      pattern();
    } else {
      add(mark);
    }
  }

  void pattern() {
    for (bool in_class = false; at_ < script_.size();) {
      const char c = next();
      if (c == '\n' || (c == '/' && !in_class)) break;
      in_class = c == '[' || (in_class && c != ']');
    }
    add(other);
  }

  bool expects_value() const {
    static const std::set<std::string_view> keywords = {"await",  "case",  "do",     "else", "in",
                                                        "return", "throw", "typeof", "yield"};
    const Token& token = last();
    if (token.is_word()) return keywords.contains(token.written);
    if (token.kind != mark) return token.kind == none || token.written.ends_with("${");
    if (token.is(")")) return closed_condition_;
    const std::string_view before(script_.begin(), token.written.begin() + 1);
    return !token.is("]") && !before.ends_with("++") && !before.ends_with("--");
  }

  // Gives a backslash for a whole escape.
  char next() {
    const char c = script_[at_++];
    if (c == '\\') at_ = std::min(at_ + (script_.substr(at_, 2) == "\r\n" ? 2 : 1), script_.size());
    return c;
  }

  bool take(char c) {
    const bool is_next = script_.substr(at_).starts_with(c);
    at_ += is_next ? 1 : 0;
    return is_next;
  }

  void add(Token::Kind kind, std::size_t closer = 0) {
    const std::string_view written = script_.substr(start_, at_ - start_);
    tokens_.push_back(
        {kind, written, closer == 0 ? written : written.substr(1, written.size() - 1 - closer)});
  }

  const Token& last() const { return tokens_.empty() ? nothing_ : tokens_.back(); }

  static bool pop(std::vector<bool>& stack) {
    if (stack.empty()) return false;
    const bool top = stack.back();
    stack.pop_back();
    return top;
  }

  std::string_view script_;
  std::vector<Token>& tokens_;
  Token nothing_;
  std::size_t start_ = 0;
  std::size_t at_ = 0;
  std::vector<bool> braces_;       // Whether each open one belongs to a template.
  std::vector<bool> parentheses_;  // Whether each open one holds a statement's condition.
  bool closed_condition_ = false;
};

}  // namespace

Tokens::Tokens(std::string_view script) {
  Lexer(script, tokens_).run();
}

const Token& Tokens::operator[](std::size_t at) const {
  static constexpr Token outside;
  return at < tokens_.size() ? tokens_[at] : outside;
}

bool Tokens::reads(std::size_t at, std::initializer_list<std::string_view> code) const {
  for (const std::string_view written : code) {
    if (!(*this)[at++].is(written)) return false;
  }
  return true;
}

std::string_view Tokens::span(std::size_t first, std::size_t last) const {
  return {tokens_[first].written.begin(), tokens_[last].written.end()};
}

}  // namespace vitrine::author
