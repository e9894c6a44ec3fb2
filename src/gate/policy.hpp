#pragma once

#include <string_view>

#include "gate/call.hpp"
#include "gate/upstream/tool.hpp"

// The gate's rules, as plain functions.
namespace vitrine::gate::policy {

// A person sees the tools that the model would: an app's own helpers are not for the launcher.
// An outside host reaches both kinds, as it alone can tell its model from its apps.
bool is_visible(const Tool& tool, Origin origin, apps::Dialect dialect = apps::Dialect::mcp_app);

// The arguments as they are stored and audited. Null for text that check_arguments() refuses for
// not being JSON, which cannot be redacted, or for a depth that a record could not hold.
json::Raw recordable(std::string_view arguments);

// Throws Refusal unless the text is an object that the schema declares and accepts.
// It can be slow, and any thread may call it.
void check_arguments(const schema::Schema& input, std::string_view arguments);

// `asked` means that the call waits for the user. Any other lets it run.
Decision decide(Origin origin, Effect effect, bool granted);
// An outside host asks its own user, so its call waits only if the tool is set to `confirm`.
Decision decide_for_outside(const Call& call);

}  // namespace vitrine::gate::policy
