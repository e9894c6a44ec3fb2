#include "base/time.hpp"

#include <fmt/chrono.h>

namespace vitrine::base {

Timestamp now() {
  const auto since_epoch = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since_epoch).count();
}

std::string iso_8601(Timestamp time) {
  return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(time / 1000), time % 1000);
}

}  // namespace vitrine::base
