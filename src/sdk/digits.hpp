#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace vitrine::sdk {

// Nothing unless the whole text is an integer that fits T.
template <class T>
std::optional<T> from_digits(std::string_view text) {
  T number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return number;
}

}  // namespace vitrine::sdk
