#pragma once

#include <string>
#include <string_view>

#include "json/value.hpp"

namespace vitrine::apps {

// Where the SDK serves its copies of the built-in screens, for other hosts. Vitrine draws its own.
inline constexpr std::string_view sdk_screens = "ui://vitrine-sdk/";

// What a tool's definition says about MCP Apps.
struct ToolUi {
  static ToolUi of(const json::Value& tool);

  std::string resource_uri;  // Empty for a tool with no app of its own.
  bool for_model = true;
  bool for_apps = true;
  // An app written for `window.openai` counts on reaching only the tools that say so.
  bool for_openai_apps = false;
};

}  // namespace vitrine::apps
