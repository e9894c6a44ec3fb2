#pragma once

#include "json/raw.hpp"
#include "json/value.hpp"
#include "vitrine/detail/type.hpp"

// Between JSON and the program's own types. Each `object` points to a value of its `type`.
namespace vitrine::sdk {

// Leaves the object as it is. Throws std::domain_error for what the schema does not admit: a
// number that is not finite, a date that does not exist, or an enum value with no name.
json::Raw encode(const detail::Type& type, void* object);

// The value must be valid against the type's input schema. Throws ToolError, naming the field,
// for one that the C++ type still cannot hold.
void decode(const detail::Type& type, const json::Value& value, void* object);

}  // namespace vitrine::sdk
