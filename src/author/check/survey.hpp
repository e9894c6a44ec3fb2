#pragma once

#include <map>
#include <string>
#include <vector>

#include "async/loop.hpp"
#include "json/raw.hpp"
#include "mcp/client/endpoint.hpp"

namespace vitrine::author {

// All that a server says of its tools and apps.
struct Survey {
  struct Read {
    json::Raw result;
    std::string failure;  // Set instead.
  };

  // Why the survey ended early, with what the server printed last. Empty if it did not.
  std::string failure;
  std::string protocol_version;
  std::vector<json::Raw> tools;
  std::vector<std::string> left_out;
  std::vector<json::Raw> resources;
  std::string listing_failure;
  // By URI: each app that a tool names, and each other `ui://` resource that is listed.
  std::map<std::string, Read> apps;
};

// Connects, lists and reads, and disconnects. It calls no tool. `timeout` is for each step.
Task<Survey> survey(async::Loop& loop, const mcp::Endpoint& endpoint, async::Duration timeout);

}  // namespace vitrine::author
