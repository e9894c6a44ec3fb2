#include "async/deadline.hpp"

#include <boost/asio/steady_timer.hpp>

#include "async/event.hpp"

namespace vitrine::async {

struct Deadline::State : std::enable_shared_from_this<State> {
  State(Loop& loop, Duration time) : timer(loop.context()), limit(time) {}

  void start() {
    timer.expires_after(limit);
    timer.async_wait([weak = weak_from_this()](boost::system::error_code) {
      const auto self = weak.lock();
      if (!self || self->held || std::chrono::steady_clock::now() < self->timer.expiry()) return;
      if (self->source.stop_requested()) return;
      self->expired = true;
      self->source.request_stop();
    });
  }

  boost::asio::steady_timer timer;
  Duration limit;
  std::stop_source source;
  bool expired = false;
  bool held = false;
};

Deadline::Deadline(Loop& loop, Duration limit, const std::stop_token& parent)
    : state_(std::make_shared<State>(loop, limit)),
      follow_parent_(parent, [this] { state_->source.request_stop(); }) {
  state_->start();
}

Deadline::~Deadline() = default;

std::stop_token Deadline::token() const {
  return state_->source.get_token();
}

bool Deadline::expired() const {
  return state_->expired;
}

void Deadline::extend() const {
  state_->start();
}

void Deadline::hold(bool held) const {
  state_->held = held;
  extend();
}

Task<bool> sleep(Loop& loop, Duration duration, std::stop_token stop) {
  const Event stopped(loop);
  const std::stop_callback wake(stop, [&] { stopped.set(); });
  co_return !co_await stopped.wait_for(duration);
}

}  // namespace vitrine::async
