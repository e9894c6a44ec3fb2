#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vitrine::net {

// Cuts a byte stream into lines, which end in LF or CRLF. Empty lines are skipped.
class LineSplitter {
 public:
  struct Line {
    std::string text;
    // The line was over the limit. `text` is its start, and the rest of it is dropped.
    bool too_long = false;
  };

  explicit LineSplitter(std::size_t max_line_bytes) : max_line_bytes_(max_line_bytes) {}

  std::vector<Line> feed(std::string_view bytes);

 private:
  std::size_t max_line_bytes_;
  std::string line_;
  bool dropping_ = false;
};

}  // namespace vitrine::net
