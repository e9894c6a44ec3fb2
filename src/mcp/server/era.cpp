#include "mcp/server/era.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "json/write.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::mcp::server {
namespace {

json::Raw supported_versions() {
  json::ArrayWriter versions;
  versions.add(modern_version);
  for (const std::string_view version : legacy_versions) versions.add(version);
  return versions.finish();
}

json::Raw server_info(const Identity& identity) {
  json::ObjectWriter info;
  info.add("name", identity.name).add_if_set("title", identity.title);
  return info.add("version", identity.version).finish();
}

json::Raw introduction(json::ObjectWriter& result, const Identity& identity) {
  result.add("capabilities", identity.capabilities);
  return result.add_if_set("instructions", identity.instructions).finish();
}

bool is_cacheable(std::string_view method) {
  static const std::set<std::string_view> methods = {"server/discover", "tools/list",
                                                     "prompts/list",    "resources/list",
                                                     "resources/read",  "resources/templates/list"};
  return methods.contains(method);
}

RpcError lacks(std::string_view key, std::string_view kind) {
  return {error_code::invalid_params,
          fmt::format("params._meta needs \"{}\", {}. A client of {} or earlier sends initialize "
                      "first instead.",
                      key, kind, legacy_versions.front())};
}

}  // namespace

bool claims_modern(const Message& request) {
  const json::Value version = request.params["_meta"][meta::protocol_version].value();
  return version.is_string() && !is_legacy_version(version.string());
}

Era era_of(const Message& request, bool legacy_client) {
  if (!claims_modern(request)) {
    if (request.method == "ping" || (legacy_client && request.method != "server/discover")) {
      return Era::legacy;
    }
    throw lacks(meta::protocol_version, fmt::format("set to \"{}\"", modern_version));
  }
  const json::Raw fields = request.params["_meta"];
  const json::Value version = fields[meta::protocol_version].value();
  if (version.string() != modern_version) throw unsupported_version(version.string());
  if (!fields[meta::client_capabilities].is_object()) {
    throw lacks(meta::client_capabilities, "an object");
  }
  return Era::modern;
}

RpcError unsupported_version(std::string_view requested) {
  return {error_code::unsupported_version, "Unsupported protocol version.",
          json::object({{"supported", supported_versions()},
                        {"requested", base::abbreviate(requested, 100)}})};
}

json::Raw discover_result(const Identity& identity) {
  json::ObjectWriter result;
  return introduction(result.add("supportedVersions", supported_versions()), identity);
}

json::Raw initialize_result(const Identity& identity, const json::Raw& params) {
  const json::Value asked = params["protocolVersion"].value();
  if (!asked.is_string()) {
    throw RpcError(error_code::invalid_params, "initialize needs a protocolVersion, as a string.");
  }
  const std::string_view wanted = asked.string();
  json::ObjectWriter result;
  result.add("protocolVersion", is_legacy_version(wanted) ? wanted : legacy_versions.front());
  return introduction(result.add("serverInfo", server_info(identity)), identity);
}

json::Raw modern_result(const Identity& identity, std::string_view method,
                        const json::Raw& result) {
  constexpr std::size_t added_bytes = 150;
  json::ObjectWriter writer(std::min(result.size(), json::Raw::large_bytes) + added_bytes);
  json::Raw result_meta;
  bool has_type = false;
  bool has_ttl = false;
  bool has_scope = false;
  bool is_complete = true;
  result.for_each([&](std::string_view key, json::Raw value) {
    has_type = has_type || key == "resultType";
    has_ttl = has_ttl || key == "ttlMs";
    has_scope = has_scope || key == "cacheScope";
    if (key == "resultType") is_complete = value.text() != R"("input_required")";
    if (key != "_meta") {
      writer.add(key, std::move(value));
    } else if (value.is_object()) {
      result_meta = std::move(value);
    }
  });
  if (!has_type) writer.add("resultType", "complete");
  if (is_cacheable(method) && is_complete) {
    if (!has_ttl) writer.add("ttlMs", 0);
    if (!has_scope) writer.add("cacheScope", "private");
  }
  return writer.add("_meta", result_meta.with(meta::server_info, server_info(identity))).finish();
}

}  // namespace vitrine::mcp::server
