#pragma once

#include <fmt/core.h>

namespace vitrine::base {

// As in "1 tool" and "2 tools".
inline std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace vitrine::base
