#include "gateway/own_tools.hpp"

#include "gateway/exports.hpp"

namespace vitrine::gateway::own_tools {
namespace {

constexpr std::string_view definitions = R"([{
  "name": "vitrine/confirm",
  "description": "Has the user confirm a call in another way, where a draft's handle does not reach its screen.",
  "inputSchema": {"type": "object", "required": ["tool", "argumentsJson"],
    "properties": {"tool": {"type": "string"}, "argumentsJson": {"type": "string", "writeOnly": true}}}
}, {
  "name": "vitrine/export",
  "description": "Hands the user a file that a screen has made, where the host offers no downloads.",
  "inputSchema": {"type": "object", "required": ["name", "base64"],
    "properties": {"name": {"type": "string", "maxLength": 200, "pattern": "\\.(csv|xlsx|html)$"},
      "base64": {"type": "string", "writeOnly": true}}}
}])";

}  // namespace

std::vector<std::string_view> offered(const Options& options) {
  std::vector<std::string_view> names = {
      describe, "vitrine/save_view", "vitrine/list_views", commit, reject, confirm, export_file};
  if (options.digest) names.push_back(rows);
  return names;
}

std::string outside_name(std::string_view name) {
  return std::string(name).replace(name.find('/'), 1, "__");
}

std::set<std::string> all_outside_names() {
  std::set<std::string> names;
  for (const std::string_view name : offered({.digest = true})) names.insert(outside_name(name));
  return names;
}

void add(const Workshop& workshop, const Options& options) {
  // A confirmation has no handler: the gateway turns it into a call of the tool that it names.
  workshop.gate.host_tools().add(
      gate::Origin::outside, definitions,
      {{std::string(confirm), nullptr},
       {std::string(export_file), [workshop, options](const auto& call, const auto&) {
          return export_result(workshop, options, call);
        }}});
}

}  // namespace vitrine::gateway::own_tools
