#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "json/raw.hpp"

namespace vitrine::mcp {

// A JSON-RPC error: one that a peer sent, or one to send.
class RpcError : public std::runtime_error {
 public:
  RpcError(int code, const std::string& message, json::Raw data = {})
      : std::runtime_error(message), code_(code), data_(std::move(data)) {}

  // From the `error` member of a response.
  static RpcError from(const json::Raw& error);

  int code() const { return code_; }
  const json::Raw& data() const { return data_; }

 private:
  int code_;
  json::Raw data_;
};

// One message, cut into its parts. A part that is absent is null.
struct Message {
  enum class Type { request, notification, result, error };

  // Throws RpcError (invalid request) for JSON that is not a JSON-RPC message.
  static Message from(const json::Raw& raw);

  bool is_response() const { return type == Type::result || type == Type::error; }

  Type type = Type::request;
  json::Raw id;
  std::string method;
  json::Raw params;
  json::Raw result;
  json::Raw error;
  // The id of our request in whose response stream it came, where the transport has those.
  json::Raw during;
};

// Null params, and the null id of an error, are left out.
json::Raw make_request(const json::Raw& id, std::string_view method, const json::Raw& params);
json::Raw make_notification(std::string_view method, const json::Raw& params = {});
json::Raw make_result(const json::Raw& id, const json::Raw& result);
json::Raw make_error(const json::Raw& id, const RpcError& error);

}  // namespace vitrine::mcp
