#pragma once

#include "mcp/server/dispatch.hpp"
#include "mcp/server/interests.hpp"

namespace vitrine::mcp::server {

// One `subscriptions/listen`. It passes notices on while it lives.
class Listening {
 public:
  // Acknowledges the request, or throws RpcError.
  Listening(Service& service, const Message& request, const Sender& sender);

  // The answer to the request, for when the server ends it.
  json::Raw result() const;

 private:
  json::Raw tag() const;

  json::Raw id_;
  Session::Send notify_;
  std::stop_token cancelled_;
  Interests interests_;
  base::Subscription notices_;
};

}  // namespace vitrine::mcp::server
