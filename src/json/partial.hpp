#pragma once

#include <string_view>

#include "json/raw.hpp"

namespace vitrine::json {

// As much of an object as its beginning shows. A string is taken as far as it has come; a number
// or a key that may yet go on is left out. Text that begins no object gives the empty one.
Raw partial_object(std::string_view beginning);

}  // namespace vitrine::json
