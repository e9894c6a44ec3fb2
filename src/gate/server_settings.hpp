#pragma once

#include <chrono>
#include <map>
#include <string>

#include "gate/effect.hpp"
#include "mcp/client/endpoint.hpp"

namespace vitrine::gate {

// One upstream server, as the config describes it.
struct ServerSettings {
  std::string name;
  mcp::Endpoint endpoint;
  // If this is not empty the server is listed but never started, and this says why.
  std::string disabled_because;
  // By tool name. These win over the tools' own annotations.
  std::map<std::string, Effect, std::less<>> effects;
  std::chrono::milliseconds start_timeout = std::chrono::seconds(60);
  // How long a call may go without a result or progress.
  std::chrono::milliseconds call_timeout = std::chrono::seconds(300);
};

}  // namespace vitrine::gate
