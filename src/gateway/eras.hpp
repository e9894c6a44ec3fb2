#pragma once

#include "mcp/server/service.hpp"

// What is added and taken away between a client and a server that may speak different eras.
namespace vitrine::gateway {

// The client's `_meta`, without what describes its own connection to us.
json::Raw meta_to_pass_on(const mcp::server::Request& request);

// A server's result, without what describes our connection to it.
json::Raw result_for(const mcp::server::Peer& peer, const json::Raw& result);

// The legacy era has only objects as structured content, so any other value goes in `result`.
json::Raw tool_for_legacy(const json::Raw& tool);
json::Raw tool_result_for_legacy(const json::Raw& tool, const json::Raw& result);

}  // namespace vitrine::gateway
