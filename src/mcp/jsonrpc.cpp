#include "mcp/jsonrpc.hpp"

#include "json/write.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::mcp {
namespace {

json::Raw without_nulls(std::initializer_list<std::pair<std::string_view, json::Item>> members) {
  json::ObjectWriter writer;
  for (const auto& [key, item] : members) {
    if (!item.is_null()) writer.add(key, item);
  }
  return writer.finish();
}

void require(bool holds, const char* rule) {
  if (!holds) throw RpcError(error_code::invalid_request, rule);
}

}  // namespace

RpcError RpcError::from(const json::Raw& error) {
  const auto code = error["code"].value().integer().value_or(error_code::internal_error);
  const std::string message = error["message"].value().string();
  return {static_cast<int>(code), message.empty() ? "An error with no message" : message,
          error["data"]};
}

Message Message::from(const json::Raw& raw) {
  Message message;
  bool has_version = false;
  bool has_id = false;
  bool has_result = false;
  raw.for_each([&](std::string_view key, json::Raw value) {
    if (key == "jsonrpc") {
      has_version = value.text() == R"("2.0")";
    } else if (key == "id") {
      has_id = true;
      message.id = std::move(value);
    } else if (key == "method") {
      message.method = value.value().string();
    } else if (key == "params") {
      message.params = std::move(value);
    } else if (key == "result") {
      has_result = true;
      message.result = std::move(value);
    } else if (key == "error") {
      message.error = std::move(value);
    }
  });
  require(has_version, R"(A message must be an object with "jsonrpc": "2.0".)");

  if (message.method.empty()) {
    require(has_result || !message.error.is_null(), "A message needs a method, result or error.");
    message.type = message.error.is_null() ? Type::result : Type::error;
    return message;
  }
  const json::Kind id = message.id.kind();
  require(!has_id || id == json::Kind::string || id == json::Kind::number,
          "A request's id must be a string or a number.");
  require(message.params.is_null() || message.params.is_object(), "params must be an object.");
  message.type = has_id ? Type::request : Type::notification;
  return message;
}

json::Raw make_request(const json::Raw& id, std::string_view method, const json::Raw& params) {
  if (id.is_null() || params.is_null())
    return without_nulls({{"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", params}});
  return json::object({{"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", params}});
}

json::Raw make_notification(std::string_view method, const json::Raw& params) {
  return make_request({}, method, params);
}

json::Raw make_result(const json::Raw& id, const json::Raw& result) {
  return json::object({{"jsonrpc", "2.0"}, {"id", id}, {"result", result}});
}

json::Raw make_error(const json::Raw& id, const RpcError& error) {
  const json::Raw body =
      without_nulls({{"code", error.code()}, {"message", error.what()}, {"data", error.data()}});
  return without_nulls({{"jsonrpc", "2.0"}, {"id", id}, {"error", body}});
}

}  // namespace vitrine::mcp
