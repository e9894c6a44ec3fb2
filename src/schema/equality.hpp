#pragma once

#include <string>

#include "json/value.hpp"

namespace vitrine::schema {

// A text that two values share just when JSON Schema calls them equal: 1.0 is 1, and the order of
// an object's members does not count.
std::string equality_key(const json::Value& value);

}  // namespace vitrine::schema
