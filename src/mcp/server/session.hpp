#pragma once

#include "async/promise.hpp"
#include "mcp/jsonrpc.hpp"
#include "mcp/log_level.hpp"
#include "mcp/server/interests.hpp"

namespace vitrine::mcp::server {

// What is kept of one legacy client between its requests.
class Session {
 public:
  using Send = std::function<void(const json::Raw&)>;

  // `unasked` takes the notifications that belong to no request.
  Session(async::Loop& loop, Service& service, Send unasked);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  void initialize(const json::Raw& params);
  // In place of initialize(), for a session that began in another process, and may go on there.
  void take_up(const json::Raw& params);
  const std::string& client_name() const { return client_name_; }
  const Capabilities& capabilities() const { return capabilities_; }
  LogLevel log_level() const { return log_level_; }

  // Answers a request that changes only the session, and gives null for any other. Throws RpcError.
  json::Raw answer(const Message& request);

  // Takes a notification or a response from the client.
  void take(const Message& message);
  // Whether it answers a request that the same session sent from another process.
  bool is_astray(const Message& message) const;
  // Passes on the service's notices from now on, as `notifications/initialized` asks.
  void follow_notices();

  // Sends the client a request, and returns its result. Null if `stop` or close() came first.
  // Throws RpcError if the client refuses.
  Task<json::Raw> ask(std::string method, json::Raw params, const Send& send, std::stop_token stop);

  // No more responses will come.
  void close();

 private:
  void pass_on(const Notice& notice) const;

  async::Loop& loop_;
  Service& service_;
  Send unasked_;
  std::string client_name_;
  Capabilities capabilities_;
  LogLevel log_level_ = LogLevel::debug;
  Interests interests_;
  base::Subscription notices_;
  std::map<std::string, async::Promise<json::Raw>, std::less<>> asked_;
  std::int64_t next_id_ = 0;
  std::string id_prefix_;  // Keeps its requests apart from those of other processes.
  bool closed_ = false;
};

}  // namespace vitrine::mcp::server
