#pragma once

#include <stdexcept>
#include <string>

namespace vitrine::json {

// Arrays and objects may nest this deep. Code that walks a value may therefore recurse.
inline constexpr std::size_t max_depth = 256;

class ParseError : public std::runtime_error {
 public:
  ParseError(const std::string& cause, int line) : std::runtime_error(cause), line_(line) {}

  // Counted from 1.
  int line() const { return line_; }

 private:
  int line_;
};

}  // namespace vitrine::json
