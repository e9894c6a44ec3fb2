#pragma once

#include <stdexcept>
#include <string>

namespace vitrine::json {

// Arrays and objects may nest this deep. Code that walks a value may therefore recurse.
inline constexpr std::size_t max_depth = 256;

class ParseError : public std::runtime_error {
 public:
  // `place` quotes the text at the fault.
  ParseError(const std::string& cause, int line, const std::string& place = {})
      : std::runtime_error(cause + place), cause_size_(cause.size()), line_(line) {}

  // what() without the quotation, for a text that may hold secrets.
  std::string cause() const { return {what(), cause_size_}; }

  // Counted from 1.
  int line() const { return line_; }

 private:
  std::size_t cause_size_;
  int line_;
};

}  // namespace vitrine::json
