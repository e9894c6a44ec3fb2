#pragma once

#include <string_view>

#include "json/value.hpp"

namespace vitrine::screens {

// What a local `$ref` such as "#/$defs/Line" points at. Null for any other reference.
const json::Value* resolve(const json::Value& root, std::string_view reference);

}  // namespace vitrine::screens
