#pragma once

#include <stdexcept>
#include <string>

namespace vitrine::mcp {

// A request got no answer. (One that is answered with an error throws RpcError.)
class NoAnswer : public std::runtime_error {
 public:
  NoAnswer(const std::string& cause, bool may_have_run)
      : std::runtime_error(cause), may_have_run_(may_have_run) {}

  // False only if the server cannot have acted on the request.
  bool may_have_run() const { return may_have_run_; }

 private:
  bool may_have_run_;
};

// An HTTP server turned the request down with a 4xx status and no JSON-RPC error.
class HttpRefusal : public NoAnswer {
 public:
  explicit HttpRefusal(const std::string& cause) : NoAnswer(cause, false) {}
};

// An HTTP server no longer knows our session, so it did not run the request.
class SessionLost : public NoAnswer {
 public:
  SessionLost() : NoAnswer("The server has lost our session.", false) {}
};

}  // namespace vitrine::mcp
