#include "gateway/eras.hpp"

#include "json/write.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::gateway {
namespace {

bool needs_wrapping(const json::Raw& output_schema) {
  return !output_schema.is_null() && output_schema["type"].text() != R"("object")";
}

}  // namespace

json::Raw without(const json::Raw& object, std::initializer_list<std::string_view> keys) {
  json::ObjectWriter writer;
  for (const auto& [key, value] : object.members()) {
    if (std::ranges::count(keys, key) == 0) writer.add(key, value);
  }
  return writer.finish();
}

json::Raw meta_to_pass_on(const mcp::server::Request& request) {
  using namespace mcp::meta;
  const json::Raw meta =
      without(request.params["_meta"], {protocol_version, client_info, client_capabilities,
                                        "progressToken", "vitrine/argumentsJson"});
  // A legacy client's level is its session's, by which its logs are filtered on their way back.
  return request.peer.modern ? meta : meta.with(log_level, json::to_raw("debug"));
}

json::Raw result_for(const mcp::server::Peer& peer, const json::Raw& result) {
  json::ObjectWriter writer;
  for (const auto& [key, value] : result.members()) {
    // What was public at the server is behind our sign-in here.
    if (key == "resultType" || key == "cacheScope" || (key == "ttlMs" && !peer.modern)) continue;
    if (key != "_meta" || value[mcp::meta::server_info].is_null()) {
      writer.add(key, value);
    } else if (const json::Raw rest = without(value, {mcp::meta::server_info});
               rest.text() != "{}") {
      writer.add(key, rest);
    }
  }
  return writer.finish();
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
