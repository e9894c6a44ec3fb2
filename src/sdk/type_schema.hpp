#pragma once

#include "json/raw.hpp"
#include "vitrine/detail/type.hpp"

namespace vitrine::sdk {

// An input schema has the bounds and defaults, and admits no other fields. An output schema
// promises only what encode() guarantees.
enum class Direction { input, output };

// Throws std::invalid_argument, naming the field, for a mistake in a describe() function.
json::Raw schema_of(const detail::Type& type, Direction direction);

}  // namespace vitrine::sdk
