#include "host/screen_support.hpp"

#include <fmt/core.h>

#include "gate/call_rows.hpp"
#include "gate/drafts.hpp"
#include "gate/policy.hpp"
#include "json/write.hpp"
#include "screens/screens.hpp"

namespace vitrine::host {
namespace {

// No secret can be found inside `argumentsJson`, so `writeOnly` keeps all of it from the audit log.
constexpr std::string_view definitions = R"([{
  "name": "vitrine/describe_tool",
  "description": "Gives the schemas and hints by which a screen draws a tool.",
  "annotations": {"readOnlyHint": true},
  "inputSchema": {"type": "object", "required": ["tool"],
    "properties": {"tool": {"type": "string"}}}
}, {
  "name": "vitrine/save_view",
  "description": "Keeps a read, its conditions and its layout under a name.",
  "inputSchema": {"type": "object", "required": ["name", "tool", "argumentsJson"],
    "properties": {
      "name": {"type": "string", "maxLength": 200},
      "tool": {"type": "string"},
      "argumentsJson": {"type": "string", "writeOnly": true},
      "relative": {"type": "object", "additionalProperties": {"type": "string"}},
      "layout": {"type": "object"}}}
}])";

// An app learns nothing of a tool that it may not call.
Task<std::shared_ptr<const gate::Tool>> named_tool(gate::Catalogue& catalogue,
                                                   const gate::Call& call) {
  const std::string name = call.arguments["tool"].value().string();
  gate::Upstream& server = catalogue.get(call.server);
  co_await server.ready();
  auto tool = server.tools().find(name);
  if (tool && gate::policy::is_visible(*tool, gate::Origin::app, call.caller.dialect)) {
    co_return tool;
  }
  throw gate::Refusal(gate::Refusal::Kind::not_found,
                      fmt::format("The server {} has no tool {} for apps.", call.server, name));
}

Task<json::Raw> describe_tool(Services services, const gate::Call& call) {
  const auto tool = co_await named_tool(services.catalogue, call);
  co_return gate::data_result(co_await services.workers.run(
      [&] { return screens::describe(tool->definition.value(), base::name_of(tool->effect)); }));
}

Task<json::Raw> save_view(Services services, const gate::Call& call) {
  const auto tool = co_await named_tool(services.catalogue, call);
  const json::Raw& given = call.arguments;
  const auto saved = co_await services.saved_views.save(
      call.caller.user, *tool,
      {.name = given["name"].value().string(),
       .server = call.server,
       .tool = tool->name,
       .arguments = gate::policy::recordable(given["argumentsJson"].value().string()),
       .relative = given["relative"],
       .layout = given["layout"]});
  co_return gate::data_result(
      json::object({{"id", saved.id}, {"name", saved.name}, {"replaced", saved.replaced}}));
}

// Null unless the call's result is a proposal.
Task<json::Raw> draft_of(store::Database& database, const gate::Call& call,
                         const json::Value& tool) {
  const std::string commit_tool = screens::commit_tool_of(tool);
  if (commit_tool.empty() || call.state != gate::State::done) co_return json::Raw();
  const gate::Draft draft = co_await database.write([&](store::Transaction& transaction) {
    return gate::drafts::of_result(transaction.sql, call, commit_tool);
  });
  co_return json::object(
      {{"handle", draft.handle}, {"expiresAt", draft.expires_at}, {"state", draft.state}});
}

}  // namespace

Task<json::Raw> result_for_screen(store::Database& database, const gate::Call& call) {
  const json::Value tool = call.definition.value();
  const json::Raw draft = co_await draft_of(database, call, tool);
  co_return co_await database.read([&](store::Sql& sql) {
    json::Raw result = screens::with_descriptor(tool, base::name_of(call.effect),
                                                gate::call_rows::result(sql, call.id));
    json::Raw meta =
        result["_meta"].with("vitrine/argumentsJson", json::to_raw(call.arguments.text()));
    // This also replaces one that the server made up.
    if (!draft.is_null() || !meta["vitrine/draft"].is_null()) {
      meta = meta.with("vitrine/draft", draft);
    }
    return result.with("_meta", meta);
  });
}

void add_screen_tools(const Services& services) {
  services.gate.host_tools().add(
      gate::Origin::app, definitions,
      {{"vitrine/describe_tool",
        [services](const gate::Call& call, const auto&) { return describe_tool(services, call); }},
       {"vitrine/save_view",
        [services](const gate::Call& call, const auto&) { return save_view(services, call); }}});
}

}  // namespace vitrine::host
