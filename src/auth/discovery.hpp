#pragma once

#include <string>
#include <vector>

#include "auth/reach.hpp"
#include "json/value.hpp"
#include "mcp/client/credentials.hpp"

// The way from an MCP server to its authorization server's endpoints.
namespace vitrine::auth {

// An MCP server's account of itself (RFC 9728).
struct Resource {
  std::string id;                    // For the `resource` parameter.
  std::vector<std::string> issuers;  // At least one.
  std::string challenged_scope;      // What it asks of a request with no token.
  std::string supported_scope;
  Zone zone = Zone::internet;
};

// An authorization server's account of itself (RFC 8414, OpenID Connect Discovery).
struct Issuer {
  // Checked against `zone`. Throws Failure if there is none.
  std::string endpoint(std::string_view name) const;
  bool offers(std::string_view name) const { return !metadata[name].string().empty(); }

  std::string id;
  json::Value metadata;
  Zone zone = Zone::internet;
};

// `remembered` serves if the server does not challenge a ping.
Task<Resource> find_resource(async::Loop& loop, const std::string& server_url,
                             const mcp::Challenge& remembered);

Task<Issuer> find_issuer(async::Loop& loop, const std::string& id, Zone from);
Task<Issuer> find_openid_provider(async::Loop& loop, const std::string& id);

}  // namespace vitrine::auth
