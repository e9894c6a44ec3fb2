#include "base/time.hpp"

#include <fmt/chrono.h>
#include <fmt/compile.h>

namespace vitrine::base {

Timestamp now() {
  const auto since_epoch = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since_epoch).count();
}

std::string iso_8601(Timestamp time) {
  // Most times that are written in a row are of one second.
  thread_local std::pair<Timestamp, std::string> last;
  if (last.second.empty() || last.first != time / 1000)
    last = {time / 1000, fmt::format("{:%FT%T}", fmt::gmtime(time / 1000))};
  return fmt::format(FMT_COMPILE("{}.{:03}Z"), last.second, time % 1000);
}

}  // namespace vitrine::base
