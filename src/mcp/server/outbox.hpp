#pragma once

#include <list>

#include "async/event.hpp"
#include "json/raw.hpp"
#include "net/http_server.hpp"

namespace vitrine::mcp::server {

// The messages that wait for one event stream. A client that reads slowly costs bounded memory.
class Outbox {
 public:
  explicit Outbox(async::Loop& loop) : changed_(loop) {}

  // Past the limit a notification is dropped, unless it tells of a change that none waiting does.
  void notify(const json::Raw& notification);
  // A request or a response is never dropped.
  void add(const json::Raw& message);
  bool empty() const { return waiting_.empty(); }

  // The stream ends once all that waits is written.
  void finish();
  bool is_finished() const { return finished_; }
  Task<bool> changes_within(async::Duration limit) const { return changed_.wait_for(limit); }

  // Ends when it is finished and empty, or at `stop`. Throws once the client has gone.
  Task<> write_to(const net::WriteChunk& write, std::stop_token stop = {});

 private:
  std::list<json::Raw> waiting_;  // An empty deque would take 600 bytes.
  std::size_t bytes_ = 0;
  async::Event changed_;
  bool finished_ = false;
};

// Above this many waiting bytes, a client misses progress and logs.
inline constexpr std::size_t max_waiting_bytes = std::size_t{1} << 20;

bool is_progress_or_log(const json::Raw& notification);

}  // namespace vitrine::mcp::server
