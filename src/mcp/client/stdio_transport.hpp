#pragma once

#include "mcp/client/transport.hpp"

namespace vitrine::mcp {

// Starts the program, and speaks to it in lines on its standard streams.
std::shared_ptr<Transport> open_stdio(async::Loop& loop, const net::Command& command,
                                      Transport::Events events);

}  // namespace vitrine::mcp
