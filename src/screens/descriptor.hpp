#pragma once

#include "json/raw.hpp"
#include "json/value.hpp"

namespace vitrine::screens {

// What a screen is told beside a result. web/screens/result/descriptor.ts reads it.
json::Raw descriptor_of(const json::Value& tool, const json::Raw& structured_content);

}  // namespace vitrine::screens
