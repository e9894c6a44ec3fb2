#include "host/wire.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "json/write.hpp"
#include "net/url.hpp"

namespace vitrine::host::wire {
namespace {

using base::name_of;

// A page of the audit log stays small. The export has everything.
constexpr std::size_t max_listed_arguments_bytes = 65'536;

std::string target_of(const mcp::Endpoint& endpoint) {
  if (const auto* command = std::get_if<net::Command>(&endpoint)) {
    return std::filesystem::path(command->program).filename();
  }
  const auto url = net::Url::parse(std::get<mcp::HttpEndpoint>(endpoint).url);
  return url ? url->origin() : "";
}

std::string listed_arguments(const json::Raw& arguments) {
  if (arguments.text().size() <= max_listed_arguments_bytes) return std::string(arguments.text());
  const std::string note =
      fmt::format("{} bytes. `vitrine audit export` has them whole.", arguments.text().size());
  return std::string(json::object({{"Too large to show here", note}}).text());
}

}  // namespace

json::Raw server(const gate::Upstream& server) {
  const gate::Health& health = server.health();
  const mcp::Endpoint& endpoint = server.settings().endpoint;
  return json::object({
      {"name", server.settings().name},
      {"state", name_of(health.state)},
      {"transport", std::holds_alternative<net::Command>(endpoint) ? "stdio" : "http"},
      {"target", target_of(endpoint)},
      {"cause", health.cause},
      {"stderr", json::array_of(health.output, std::identity())},
      {"warnings", server.tools().warnings},
      {"retryAt", health.retry_at},
      {"protocolVersion", health.protocol_version},
      {"product", health.product},
      {"toolCount", server.tools().tools.size()},
  });
}

json::Raw tool(const std::string& server, const gate::Tool& tool) {
  return json::object({
      {"server", server},
      {"name", tool.name},
      {"title", tool.title},
      {"description", tool.description},
      {"effect", name_of(tool.effect)},
      {"hasApp", !tool.ui.resource_uri.empty()},
      {"inputSchemaJson", tool.definition["inputSchema"].text()},
  });
}

json::Raw conversation(const chat::Conversation& conversation) {
  return json::object({{"id", conversation.id},
                       {"title", conversation.title},
                       {"updatedAt", conversation.updated_at}});
}

json::Raw call(const gate::Call& call) {
  return json::object({
      {"id", call.id},
      {"conversationId", call.caller.conversation},
      {"revision", call.revision},
      {"origin", name_of(call.caller.origin)},
      {"viewId", call.caller.view},
      {"cardId", call.caller.card},
      {"server", call.server},
      {"tool", call.tool},
      {"title", call.title},
      {"effect", name_of(call.effect)},
      {"hasApp", !apps::ToolUi::of(call.definition.value()).resource_uri.empty()},
      {"argumentsJson", call.arguments.text()},
      {"state", name_of(call.state)},
      {"message", call.message},
      {"progress", call.progress},
      {"replacedBy", call.replaced_by},
      {"createdAt", call.created_at},
      {"durationMs", call.duration_ms},
  });
}

json::Raw approval(const gate::Call& call) {
  return json::object({
      {"description", call.definition["description"].value().string()},
      {"inputSchemaJson", call.definition["inputSchema"].text()},
      {"scopes", json::array_of(gate::grants::scopes_for(call), name_of<gate::GrantScope>)},
  });
}

json::Raw grant(const gate::Grant& grant) {
  return json::object({{"id", grant.id},
                       {"server", grant.server},
                       {"tool", grant.tool},
                       {"origin", name_of(grant.origin)},
                       {"scope", name_of(grant.scope)},
                       {"createdAt", grant.created_at}});
}

json::Raw audit_entry(const gate::audit::Entry& entry) {
  json::ObjectWriter writer;
  for (const auto& [key, value] : json::Raw::parse(entry.record).members()) {
    if (key == "arguments") {
      writer.add("argumentsJson", listed_arguments(value));
    } else if (key != "time") {
      writer.add(key, value);
    }
  }
  return writer.add("id", entry.id).add("time", entry.time).add("hash", entry.hash).finish();
}

json::Raw refusal(const gate::Refusal& refusal) {
  const auto problem = [](const schema::Problem& one) {
    return json::object({{"path", one.path}, {"message", one.message}});
  };
  return json::object(
      {{"error", refusal.what()}, {"problems", json::array_of(refusal.problems(), problem)}});
}

}  // namespace vitrine::host::wire
