#pragma once

#include "json/raw.hpp"
#include "vitrine/detail/type.hpp"

namespace vitrine::sdk {

// An input schema has the bounds and defaults, and admits no other fields. An output schema
// promises only what encode() guarantees. A form is an input of the few types that elicitation has.
enum class Direction { input, output, form };

// Whether its JSON is a string, a number or a boolean, where it is present.
bool is_plain(const detail::Type& type);

// The type, or what an optional holds.
inline const detail::Type& when_present(const detail::Type& type) {
  return type.kind == detail::Kind::optional ? type.element() : type;
}
void when_present(const detail::Type&&) = delete;

// Throws std::invalid_argument, naming the field, for a mistake in a describe() function.
json::Raw schema_of(const detail::Type& type, Direction direction);

}  // namespace vitrine::sdk
