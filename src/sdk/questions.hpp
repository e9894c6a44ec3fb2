#pragma once

#include <map>

#include "mcp/server/service.hpp"
#include "vitrine/context.hpp"
#include "vitrine/handles.hpp"

namespace vitrine::sdk {

// Leaves a handler that lacks an answer. It is no std::exception, so that the handler's own
// `catch` lets it pass.
struct InputNeeded {
  json::Raw result;  // The `input_required` result.
};

// What one call has asked the client, over all its rounds. Between two rounds that waits under a
// handle, which is the `requestState`. So a client can neither read nor change it, nor use it
// twice.
class Questions {
 public:
  struct Question {
    std::string request;  // Empty for an answer that came unasked.
    json::Raw answer;
  };

  struct Record {
    std::string call;  // A hash of what was called, and by whom.
    std::map<std::string, Question> by_key;
  };

  // Throws RpcError for a state that is not this call's.
  Questions(Handles<Record> records, const mcp::server::Request& request);

  // As Context::request(). Throws InputNeeded, or RpcError for a malformed answer.
  std::vector<Json> answers(const std::vector<InputRequest>& requests);

 private:
  std::string hash_of_call() const;

  Handles<Record> records_;
  const mcp::server::Request& request_;
  Record record_;
};

}  // namespace vitrine::sdk
