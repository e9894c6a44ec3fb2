#pragma once

#include <fmt/core.h>

#include <vitrine/server.hpp>

// Arguments that several tools take, and the way to refuse one.
namespace demo {

inline constexpr double max_quantity = 1'000'000;
inline constexpr double max_price = 100'000'000;
inline constexpr std::size_t max_order_lines = 200;

inline vitrine::FieldOptions material_code(std::string title = "Material") {
  return {.title = std::move(title),
          .description = "A material's six-digit code, such as 001042.",
          .pattern = "^[0-9]{6}$"};
}

inline vitrine::FieldOptions supplier_code(std::string description = "Such as 0104.") {
  return {.title = "Supplier code", .description = std::move(description), .pattern = "^[0-9]{4}$"};
}

inline vitrine::FieldOptions order_number() {
  return {.title = "Order number", .description = "Such as PO-004321.", .pattern = "^PO-[0-9]{6}$"};
}

inline vitrine::FieldOptions search_text() {
  return {.description = "Part of a code, or of a name in English or Korean.", .max_length = 100};
}

inline vitrine::FieldOptions korean_name() {
  return {.title = "Korean name"};
}

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw vitrine::tool_error(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace demo
