#pragma once

#include <string_view>

#include "mcp/jsonrpc.hpp"
#include "mcp/server/service.hpp"

// How the two eras of the protocol differ, for a server.
namespace vitrine::mcp::server {

enum class Era { legacy, modern };

// Whether the request's `_meta` names a protocol version, other than a legacy one.
bool claims_modern(const Message& request);

// `legacy_client` says that the transport knows of a handshake, so that a request may do without
// the modern `_meta`. Throws RpcError for a request that fits neither era.
Era era_of(const Message& request, bool legacy_client);

RpcError unsupported_version(std::string_view requested);

json::Raw discover_result(const Identity& identity);
json::Raw initialize_result(const Identity& identity, const json::Raw& params);

// Adds what the modern era requires of a result, where it is missing.
json::Raw modern_result(const Identity& identity, std::string_view method, const json::Raw& result);

}  // namespace vitrine::mcp::server
