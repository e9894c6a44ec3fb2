#pragma once

#include "json/raw.hpp"
#include "json/value.hpp"
#include "schema/schema.hpp"
#include "vitrine/detail/type.hpp"

// Between JSON and the program's own types. Each `object` points to a value of its `type`.
namespace vitrine::sdk {

// Leaves the object as it is. Throws std::domain_error for what the schema does not admit: a
// number that is not finite, a date that does not exist, or an enum value with no name.
json::Raw encode(const detail::Type& type, void* object);

// Throws ToolError, as "Invalid WHAT: FIELD: …", for a value that the type's schema refuses or that
// the C++ type cannot hold.
void decode(const detail::Type& type, const schema::Schema& schema, const json::Value& value,
            void* object, std::string_view what);

inline json::Raw raw_of(const Json& value) {
  return json::Raw::parse(value.text());
}

inline Json json_of(const json::Raw& raw) {
  return Json::parse(raw.text());
}

}  // namespace vitrine::sdk
