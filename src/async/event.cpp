#include "async/event.hpp"

#include "async/alarms.hpp"

namespace vitrine::async {

Task<bool> Event::wait_for(std::shared_ptr<State> state, Duration limit) {
  if (state->is_set) co_return true;
  const std::size_t sets = state->sets;
  Wait wait{*state};
  Alarm alarm([&wait] {
    Waiters late;
    wait.waiter.unlink();
    late.push_back(wait.waiter);
    wait.state.loop.wake(late);
  });
  state->loop.alarms().set(alarm, limit);
  co_await wait;
  co_return state->sets != sets;
}

Task<> until(Event event) {
  co_await event.wait();
}

Task<> sleep(Loop& loop, Duration duration) {
  co_await Event(loop).wait_for(duration);
}

}  // namespace vitrine::async
