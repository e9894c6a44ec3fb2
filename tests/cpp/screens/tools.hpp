#pragma once

#include <fmt/format.h>

#include <string_view>

#include "json/parse.hpp"
#include "screens/screens.hpp"

namespace vitrine::screens {

inline json::Value tool_returning(std::string_view output_schema) {
  return json::parse(fmt::format(R"({{"name":"find","outputSchema":{}}})", output_schema));
}

inline json::Raw descriptor_for(const json::Value& tool, std::string_view result = "{}") {
  return with_descriptor(tool, "read", json::Raw::parse(result))["_meta"]["vitrine/screen"];
}

}  // namespace vitrine::screens
