#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>

#include "mcp/jsonrpc.hpp"
#include "mcp/server/session.hpp"

// From a message to its answer, on any transport.
namespace vitrine::mcp::server {

struct Reply {
  static Reply refusal(const json::Raw& id, const RpcError& error);

  json::Raw message;
  std::optional<int> error_code;
};

// Text that is not a message.
class BadMessage : public RpcError {
 public:
  BadMessage(const RpcError& error, json::Raw id) : RpcError(error), id_(std::move(id)) {}

  // It has the sender's id, if one could be read.
  Reply reply() const { return Reply::refusal(id_, *this); }

 private:
  json::Raw id_;
};

// Throws BadMessage.
Message read_message(std::string_view text);

// What a transport knows about the sender of one request.
struct Sender {
  Session* session = nullptr;  // Set if it has been through `initialize`.
  std::string user;
  const net::Headers* headers = nullptr;  // Over HTTP.
  std::stop_token cancelled;
  std::stop_token
      closing;  // Stops when the connection ends, and its subscriptions and questions with it.
  // These send what belongs to the request. The second is empty where there is no way to.
  Session::Send notify;
  Session::Send request;
};

// The one answer to a request, or nothing if it was cancelled. It does not throw.
Task<std::optional<Reply>> dispatch(async::Loop& loop, Service& service, const Message& request,
                                    const Sender& sender);

RpcError method_not_found(std::string_view method);

}  // namespace vitrine::mcp::server
