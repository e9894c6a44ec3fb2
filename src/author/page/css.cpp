#include "author/page/css.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace vitrine::author {
namespace {

bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) || c == '-' || c == '_' || c == '@';
}

class Scanner {
 public:
  explicit Scanner(std::string_view css) : css_(css) {}

  std::vector<CssLink> run() {
    while (skip_blanks()) {
      const std::size_t start = at_;
      if (at_quote()) {
        std::string text = quoted();
        if (image_set_depth_ == 1) links_.push_back({std::move(text), since(start)});
      } else if (is_name_character(css_[at_])) {
        after_name(name(), start);
      } else {
        punctuation(css_[at_++]);
      }
    }
    return std::move(links_);
  }

 private:
  void after_name(const std::string& name, std::size_t start) {
    if (name == "@import") return import_rule(start);
    if (name == "@namespace") return skip_past(";");
    if (name == "url" && take('(')) {
      std::string text = url();
      links_.push_back({std::move(text), since(start)});
    } else if (name.ends_with("image-set") && take('(')) {
      image_set_depth_ = 1;
    }
  }

  void punctuation(char c) {
    if (c == '\\' && at_ < css_.size()) ++at_;
    if (image_set_depth_ > 0 && c == '(') ++image_set_depth_;
    if (image_set_depth_ > 0 && c == ')') --image_set_depth_;
  }

  void import_rule(std::size_t start) {
    skip_blanks();
    const bool is_string = at_quote();
    if (!is_string && (name() != "url" || !take('('))) return;
    std::string target = is_string ? quoted() : url();
    const std::string_view rest = css_.substr(at_);
    skip_past(";");
    links_.push_back(
        {std::move(target), since(start), true, base::trim(rest.substr(0, rest.find(';')))});
  }

  std::string name() {
    const std::size_t start = at_;
    while (at_ < css_.size() && is_name_character(css_[at_])) ++at_;
    return base::lowercase(since(start));
  }

  // After `url(`.
  std::string url() {
    at_ = std::min(css_.find_first_not_of(" \t\r\n", at_), css_.size());
    if (!at_quote()) return std::string(base::trim(until(')')));
    std::string text = quoted();
    skip_past(")");
    return text;
  }

  std::string quoted() { return until(css_[at_++]); }

  std::string until(char closer) {
    std::string text;
    while (at_ < css_.size() && !take(closer)) {
      if (closer != ')' && css_[at_] == '\n') break;
      if (take('\\') && at_ == css_.size()) break;
      text += css_[at_++];
    }
    return text;
  }

  // Passes comments too. False at the end of the sheet.
  bool skip_blanks() {
    while (at_ < css_.size()) {
      if (css_.substr(at_).starts_with("/*")) {
        at_ += 2;
        skip_past("*/");
      } else if (std::isspace(static_cast<unsigned char>(css_[at_]))) {
        ++at_;
      } else {
        return true;
      }
    }
    return false;
  }

  void skip_past(std::string_view end) {
    const std::size_t found = css_.find(end, at_);
    at_ = found == std::string_view::npos ? css_.size() : found + end.size();
  }

  bool take(char c) {
    const bool is_next = at_ < css_.size() && css_[at_] == c;
    if (is_next) ++at_;
    return is_next;
  }

  bool at_quote() const { return at_ < css_.size() && (css_[at_] == '"' || css_[at_] == '\''); }
  std::string_view since(std::size_t start) const { return css_.substr(start, at_ - start); }

  std::string_view css_;
  std::size_t at_ = 0;
  int image_set_depth_ = 0;  // Directly in `image-set(…)`, a bare string is an address.
  std::vector<CssLink> links_;
};

}  // namespace

std::vector<CssLink> links_in_css(std::string_view css) {
  return Scanner(css).run();
}

}  // namespace vitrine::author
