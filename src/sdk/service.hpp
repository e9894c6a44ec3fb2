#pragma once

#include "async/workers.hpp"
#include "mcp/server/service.hpp"
#include "sdk/questions.hpp"
#include "sdk/registry.hpp"

namespace vitrine::sdk {

// A vitrine::Server as an MCP service. Its handlers run on worker threads.
class Service : public mcp::server::Service {
 public:
  // Throws std::invalid_argument for the mistakes in the registry.
  Service(async::Loop& loop, Registry& registry);

  const mcp::server::Identity& identity() const override { return identity_; }
  Task<json::Raw> handle(const mcp::server::Request& request) override;

 private:
  async::Loop& loop_;
  Registry& registry_;
  mcp::server::Identity identity_;
  Handles<Questions::Record> questions_;
  base::Subscription changes_;
  async::Workers workers_;
};

}  // namespace vitrine::sdk
