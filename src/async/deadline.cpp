#include "async/deadline.hpp"

#include "async/event.hpp"

namespace vitrine::async {

struct Deadline::State {
  static Task<> watch(std::shared_ptr<State> self, Duration limit) {
    while (co_await self->touched.wait_for(limit) || self->held) {
      if (self->abandoned) co_return;
      self->touched.reset();
    }
    self->expired = !self->source.stop_requested();
    self->source.request_stop();
  }

  Event touched;
  std::stop_source source;
  bool expired = false;
  bool held = false;
  bool abandoned = false;
};

Deadline::Deadline(Loop& loop, Duration limit, const std::stop_token& parent)
    : state_(std::make_shared<State>(Event(loop))),
      follow_parent_(parent, [this] { state_->source.request_stop(); }) {
  loop.spawn(State::watch(state_, limit));
}

Deadline::~Deadline() {
  state_->abandoned = true;
  state_->touched.set();
}

std::stop_token Deadline::token() const {
  return state_->source.get_token();
}

bool Deadline::expired() const {
  return state_->expired;
}

void Deadline::extend() const {
  state_->touched.set();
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
