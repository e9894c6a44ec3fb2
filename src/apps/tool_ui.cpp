#include "apps/tool_ui.hpp"

namespace vitrine::apps {

ToolUi ToolUi::of(const json::Value& tool) {
  const json::Value& meta = tool["_meta"];
  const json::Value& uri = meta["ui"]["resourceUri"];
  // Only an absent list means both. One that is empty, or is no list, admits nobody.
  const json::Value& visibility = meta["ui"]["visibility"];
  return {.resource_uri = (uri.is_string() ? uri : meta["ui/resourceUri"]).string(),
          .for_model = visibility.is_null() || visibility.lists("model"),
          .for_apps = visibility.is_null() || visibility.lists("app")};
}

}  // namespace vitrine::apps
