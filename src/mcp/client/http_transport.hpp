#pragma once

#include "mcp/client/transport.hpp"

namespace vitrine::mcp {

// Streamable HTTP, with the legacy era's sessions and resumable streams.
std::shared_ptr<Transport> open_http(async::Loop& loop, const HttpEndpoint& endpoint,
                                     Transport::Events events);

}  // namespace vitrine::mcp
