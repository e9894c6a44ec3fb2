#include "mcp/server/outbox.hpp"

#include "net/sse.hpp"

namespace vitrine::mcp::server {
namespace {

constexpr std::chrono::seconds keep_alive_interval(15);

}  // namespace

bool is_progress_or_log(const json::Raw& notification) {
  const json::Raw method = notification["method"];
  return method.text() == R"("notifications/progress")" ||
         method.text() == R"("notifications/message")";
}

void Outbox::notify(const json::Raw& notification) {
  const bool is_spare =
      is_progress_or_log(notification)
          ? bytes_ > max_waiting_bytes
          : bytes_ > 2 * max_waiting_bytes ||
                std::ranges::count(waiting_, notification.text(), &json::Raw::text) > 0;
  if (!is_spare) add(notification);
}

void Outbox::add(const json::Raw& message) {
  waiting_.push_back(message);
  bytes_ += message.text().size();
  changed_.set();
}

void Outbox::finish() {
  finished_ = true;
  changed_.set();
}

Task<> Outbox::write_to(const net::WriteChunk& write, std::stop_token stop) {
  const std::stop_callback on_stop(stop, [this] { changed_.set(); });
  while (!stop.stop_requested() && (!finished_ || !waiting_.empty())) {
    if (waiting_.empty()) {
      changed_.reset();
      if (!co_await changed_.wait_for(keep_alive_interval)) co_await write(net::sse_keep_alive);
      continue;
    }
    const json::Raw message = std::move(waiting_.front());
    waiting_.pop_front();
    bytes_ -= message.text().size();
    co_await write(net::format_sse("", message.text()));
  }
}

}  // namespace vitrine::mcp::server
