#include "gateway/patterns.hpp"

#include "gateway/dressing.hpp"
#include "screens/screens.hpp"

namespace vitrine::gateway {

Pattern Pattern::of(const gate::Call& call, const ToolIndex& index) {
  const json::Value tool = call.definition.value();
  return {.definition = call.definition,
          .effect = call.effect,
          .ui = apps::ToolUi::of(tool),
          .proposes_drafts = !screens::commit_tool_of(tool).empty(),
          .descriptor = descriptor_outside(screens::describe(tool, base::name_of(call.effect)),
                                           index, call.server)};
}

std::shared_ptr<const Pattern> Patterns::find(const gate::Call& call) const {
  const auto found = by_tool_.find({call.server, call.tool});
  if (found == by_tool_.end()) return nullptr;
  const Pattern& kept = *found->second;
  const bool fits = kept.effect == call.effect && kept.definition.text() == call.definition.text();
  return fits ? found->second : nullptr;
}

std::shared_ptr<const Pattern> Patterns::keep(const gate::Call& call, Pattern pattern) {
  return by_tool_[{call.server, call.tool}] = std::make_shared<const Pattern>(std::move(pattern));
}

}  // namespace vitrine::gateway
