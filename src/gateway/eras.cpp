#include "gateway/eras.hpp"

#include "json/write.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::gateway {
namespace {

bool needs_wrapping(const json::Raw& output_schema) {
  return !output_schema.is_null() && output_schema["type"].text() != R"("object")";
}

}  // namespace

json::Raw meta_to_pass_on(const mcp::server::Request& request) {
  using namespace mcp::meta;
  const json::Raw meta =
      request.params["_meta"].without({protocol_version, client_info, client_capabilities,
                                       "progressToken", "vitrine/argumentsJson"});
  // A legacy client's level is its session's, by which its logs are filtered on their way back.
  static const json::Raw all = json::to_raw("debug");
  return request.peer.modern ? meta : meta.with(log_level, all);
}

json::Raw result_for(const mcp::server::Peer& peer, const json::Raw& result) {
  const json::Raw meta = result["_meta"];
  const bool names_server = !meta[mcp::meta::server_info].is_null();
  const json::Raw rest = names_server ? meta.without({mcp::meta::server_info}) : meta;
  const bool loses_meta = names_server && rest.text() == "{}";
  // What was public at the server is behind our sign-in here.
  constexpr std::string_view always = "resultType";
  const json::Raw kept = result.without(
      {always, "cacheScope", peer.modern ? always : "ttlMs", loses_meta ? "_meta" : always});
  return names_server && !loses_meta ? kept.with("_meta", rest) : kept;
}

json::Raw tool_for_legacy(const json::Raw& tool) {
  json::Raw schema = tool["outputSchema"];
  if (!needs_wrapping(schema)) return tool;
  // With an id of its own, its references to `#` still mean itself.
  if (schema.is_object() && schema["$id"].is_null() &&
      schema.text().find(R"("$ref")") != std::string_view::npos) {
    schema = schema.with("$id", json::to_raw("urn:vitrine:result"));
  }
  return tool.with("outputSchema", json::object({{"type", "object"},
                                                 {"properties", json::object({{"result", schema}})},
                                                 {"required", json::array({"result"})}}));
}

json::Raw tool_result_for_legacy(const json::Raw& tool, const json::Raw& result) {
  for (const auto& [key, value] : result.members()) {
    if (key == "structuredContent" &&
        (!value.is_object() || needs_wrapping(tool["outputSchema"]))) {
      return result.with(key, json::object({{"result", value}}));
    }
  }
  return result;
}

}  // namespace vitrine::gateway
