#pragma once

#include "cli/serve.hpp"

namespace vitrine::cli {

// Serves MCP on stdio until the input ends, SIGINT or SIGTERM. Throws std::runtime_error if it
// cannot start.
void run_gateway(const ServeOptions& options);

}  // namespace vitrine::cli
