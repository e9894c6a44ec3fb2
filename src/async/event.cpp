#include "async/event.hpp"

#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <list>

#include "async/resume.hpp"
#include "base/defer.hpp"

namespace vitrine::async {

namespace asio = boost::asio;

struct Event::State {
  using Clock = std::chrono::steady_clock;
  using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;
  using TimePoint = Clock::time_point;

  // True if it was woken before the deadline, even if the flag has been reset since.
  static Task<bool> wait_until(std::shared_ptr<State> state, TimePoint deadline) {
    if (state->is_set) co_return true;
    const auto waiter = state->waiters.emplace(state->waiters.end(), state->context, deadline);
    const base::Defer remove([&] { state->waiters.erase(waiter); });
    boost::system::error_code woken;
    co_await waiter->async_wait(asio::redirect_error(resume, woken));
    co_return woken.failed() || state->is_set;
  }

  asio::io_context& context;
  std::list<Timer> waiters;
  bool is_set = false;
};

Event::Event(Loop& loop) : state_(std::make_shared<State>(loop.context())) {}

void Event::set() const {
  state_->is_set = true;
  for (auto& waiter : state_->waiters) waiter.cancel();
}

void Event::reset() const {
  state_->is_set = false;
}

bool Event::is_set() const {
  return state_->is_set;
}

Task<> Event::wait() const {
  if (!state_->is_set) co_await State::wait_until(state_, State::TimePoint::max());
}

Task<bool> Event::wait_for(Duration limit) const {
  return State::wait_until(state_, std::chrono::steady_clock::now() + limit);
}

Task<> sleep(Loop& loop, Duration duration) {
  co_await Event(loop).wait_for(duration);
}

}  // namespace vitrine::async
