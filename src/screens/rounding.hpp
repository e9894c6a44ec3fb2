#pragma once

#include "json/raw.hpp"

namespace vitrine::screens {

// Whether JavaScript, which reads every number as a double, could change a number in `value`.
bool doubles_would_round(const json::Raw& value);

}  // namespace vitrine::screens
