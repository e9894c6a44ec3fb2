#pragma once

#include <string>

#include "json/raw.hpp"

namespace vitrine::json {

// For people to read: each member and element on a line of its own.
std::string indented(const Raw& value);

}  // namespace vitrine::json
