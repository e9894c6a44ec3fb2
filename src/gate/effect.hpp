#pragma once

#include <array>
#include <string_view>

namespace vitrine::gate {

// What a tool does to the system behind it, which decides who must approve a call.
enum class Effect { read, write, destructive };

constexpr auto names_of(Effect) {
  return std::to_array<std::string_view>({"read", "write", "destructive"});
}

}  // namespace vitrine::gate
