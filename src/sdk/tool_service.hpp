#pragma once

#include <vector>

#include "async/workers.hpp"
#include "mcp/server/service.hpp"
#include "sdk/tool.hpp"

namespace vitrine::sdk {

// A vitrine::Server as an MCP service. Its handlers run on worker threads.
class ToolService : public mcp::server::Service {
 public:
  // Throws std::invalid_argument, naming the tool, for a mistake in the definition.
  ToolService(async::Loop& loop, const detail::Definition& definition);

  const mcp::server::Identity& identity() const override { return identity_; }
  Task<json::Raw> handle(const mcp::server::Request& request) override;

 private:
  json::Raw list(const json::Raw& params) const;
  Task<json::Raw> call(const mcp::server::Request& request);

  async::Loop& loop_;
  mcp::server::Identity identity_;
  std::vector<Tool> tools_;
  async::Workers workers_;
};

}  // namespace vitrine::sdk
