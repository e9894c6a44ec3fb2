#include "async/deadline.hpp"

#include "async/alarms.hpp"
#include "async/event.hpp"

namespace vitrine::async {

struct Deadline::State {
  State(Loop& loop, Duration time) : alarms(loop.alarms()), limit(time) {}

  void start() { alarms.set(alarm, limit); }

  void expire() {
    if (held || source.stop_requested()) return;
    expired = true;
    // What follows the token may end this deadline.
    std::stop_source(source).request_stop();
  }

  Alarms& alarms;
  Duration limit;
  Alarm alarm{[this] { expire(); }};
  std::stop_source source;
  bool expired = false;
  bool held = false;
};

Deadline::Deadline(Loop& loop, Duration limit, const std::stop_token& parent)
    : state_(std::make_unique<State>(loop, limit)),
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
