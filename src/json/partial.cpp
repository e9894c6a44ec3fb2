#include "json/partial.hpp"

#include "json/write.hpp"

namespace vitrine::json {
namespace {

// Finds the last place at which the text can be cut and closed.
class Cutter {
 public:
  std::string close(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '"') {
        at = skip_string(text, at);
      } else {
        take(text[at], at);
      }
    }
    return std::string(text.substr(0, length_)) + (in_string_ ? "\"" : "") +
           std::string(closers_.rbegin(), closers_.rend());
  }

 private:
  void cut_at(std::size_t length, bool in_string = false) {
    length_ = length;
    in_string_ = in_string;
  }

  // Each change to `closers_` is also a place to cut, so they always fit the last one.
  void take(char c, std::size_t at) {
    if (c == '{' || c == '[') {
      closers_ += c == '{' ? '}' : ']';
      in_value_ = c == '[';
      cut_at(at + 1);
    } else if ((c == '}' || c == ']') && !closers_.empty()) {
      closers_.pop_back();
      cut_at(at + 1);
    } else if (c == ',') {
      in_value_ = closers_.ends_with(']');
      cut_at(at);
    } else if (c == ':') {
      in_value_ = true;
    }
  }

  std::size_t skip_string(std::string_view text, std::size_t start) {
    std::size_t at = start + 1;
    while (at < text.size() && text[at] != '"') {
      const std::size_t step = text[at] != '\\' ? 1 : text.substr(at).starts_with("\\u") ? 6 : 2;
      if (at + step > text.size()) break;
      at += step;
    }
    const bool ended = at < text.size() && text[at] == '"';
    if (in_value_) cut_at(ended ? at + 1 : at, !ended);
    return ended ? at : text.size();
  }

  std::string closers_;
  bool in_value_ = false;
  std::size_t length_ = 0;
  bool in_string_ = false;
};

}  // namespace

Raw partial_object(std::string_view beginning) {
  try {
    const Raw closed = Raw::parse_mending(Cutter().close(beginning));
    return closed.is_object() ? closed : object();
  } catch (const ParseError&) {
    return object();
  }
}

}  // namespace vitrine::json
