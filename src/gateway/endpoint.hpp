#pragma once

#include "gateway/directory.hpp"
#include "gateway/options.hpp"
#include "gateway/parking.hpp"

namespace vitrine::gateway {

// Some servers, offered to outside hosts as one.
class Endpoint final : public mcp::server::Service {
 public:
  Endpoint(const Workshop& workshop, Options options, const std::vector<gate::Upstream*>& servers);

  Task<> prepare() override;
  const mcp::server::Identity& identity() const override { return identity_; }
  Task<json::Raw> handle(const mcp::server::Request& request) override;
  std::shared_ptr<void> watch(const std::string& uri) override;

 private:
  struct Watch {
    base::Subscription upstream;
    base::Subscription retry;  // Until its server is known.
  };

  Task<json::Raw> answer(const mcp::server::Request& request);
  Task<json::Raw> list_tools(const mcp::server::Request& request);
  void check_param_headers(const mcp::server::Request& request);
  Task<> watch_when_known(std::string uri, std::weak_ptr<Watch> holder);

  Workshop workshop_;
  Options options_;
  mcp::server::Identity identity_;
  Directory directory_;
  Parking parking_;
};

}  // namespace vitrine::gateway
