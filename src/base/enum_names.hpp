#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

namespace vitrine::base {

// An enum has names when `names_of(Enum)` stands beside it and returns them in its order.
template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(Enum{}).at(static_cast<std::size_t>(value));
}

template <class Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
  const auto names = names_of(Enum{});
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace vitrine::base
