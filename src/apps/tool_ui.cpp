#include "apps/tool_ui.hpp"

namespace vitrine::apps {

ToolUi ToolUi::of(const json::Value& tool) {
  const json::Value& meta = tool["_meta"];
  const json::Value& nested = meta["ui"]["resourceUri"];
  const json::Value& standard = nested.is_string() ? nested : meta["ui/resourceUri"];
  const json::Value& openai = meta["openai/outputTemplate"];
  std::string uri = (standard.is_string() ? standard : openai).string();
  if (uri.starts_with(sdk_screens)) uri.clear();

  // A list that is empty, or is no list, admits nobody.
  if (const json::Value& visibility = meta["ui"]["visibility"]; !visibility.is_null()) {
    return {uri, visibility.lists("model"), visibility.lists("app"), visibility.lists("app")};
  }
  const json::Value& accessible = meta["openai/widgetAccessible"];
  const bool written_for_openai = openai.is_string() && !standard.is_string();
  return {.resource_uri = uri,
          .for_model = meta["openai/visibility"].string() != "private",
          .for_apps = accessible.is_null() ? !written_for_openai : accessible.is_true(),
          .for_openai_apps = accessible.is_true()};
}

}  // namespace vitrine::apps
