#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace vitrine::author {

// A place in a file. Lines are counted only when it is written out, as few places ever are.
struct Place {
  // Where `part` is, if `text` starts here and `part` points into it.
  Place of(std::string_view part, std::string_view text) const {
    return {file, line(), {text.begin(), part.begin()}};
  }
  std::size_t line() const { return first_line + std::ranges::count(passed, '\n'); }
  std::string text() const { return file + ':' + std::to_string(line()); }

  std::string file;
  std::size_t first_line = 1;
  std::string_view passed;
};

}  // namespace vitrine::author
