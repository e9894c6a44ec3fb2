#pragma once

#include <string_view>

#include "json/raw.hpp"
#include "json/value.hpp"

namespace vitrine::screens {

// A built-in MCP App. Both views last as long as the program.
struct Screen {
  std::string_view uri;
  std::string_view html;
};

// The screen that suits a tool's output schema. `tool` is its definition from tools/list.
Screen screen_for(const json::Value& tool);

// Sets `_meta["vitrine/screen"]`, which tells the screen what the tool's schemas say. The rest of
// the result stays byte for byte.
json::Raw with_descriptor(const json::Value& tool, const json::Raw& result);

}  // namespace vitrine::screens
