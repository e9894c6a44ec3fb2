#pragma once

#include <stdexcept>
#include <string>

#include "mcp/client/credentials.hpp"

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

// An HTTP server wants the user to sign in, or to grant more, and did not run the request.
class NeedsAuthorization : public NoAnswer {
 public:
  NeedsAuthorization(const std::string& cause, Challenge challenge)
      : NoAnswer(cause, false), challenge_(std::move(challenge)) {}

  const Challenge& challenge() const { return challenge_; }

 private:
  Challenge challenge_;
};

// An HTTP server no longer knows our session, so it did not run the request.
class SessionLost : public NoAnswer {
 public:
  SessionLost() : NoAnswer("The server has lost our session.", false) {}
};

}  // namespace vitrine::mcp
