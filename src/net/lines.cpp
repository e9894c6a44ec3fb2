#include "net/lines.hpp"

#include <utility>

namespace vitrine::net {

std::vector<LineSplitter::Line> LineSplitter::feed(std::string_view bytes) {
  std::vector<Line> lines;
  while (true) {
    const auto end = bytes.find('\n');
    if (!dropping_) line_ += bytes.substr(0, end);
    if (line_.size() > max_line_bytes_) {
      line_.resize(max_line_bytes_);
      lines.push_back({std::exchange(line_, {}), true});
      dropping_ = true;
    }
    if (end == std::string_view::npos) return lines;

    bytes.remove_prefix(end + 1);
    dropping_ = false;
    if (line_.ends_with('\r')) line_.pop_back();
    if (!line_.empty()) lines.push_back({std::exchange(line_, {})});
  }
}

}  // namespace vitrine::net
