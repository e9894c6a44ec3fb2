#pragma once

#include <memory>

#include "async/loop.hpp"

namespace vitrine::async {

// A flag that tasks can wait for. Waiters resume later, never inside set(). Copies share the flag.
class Event {
 public:
  explicit Event(Loop& loop) : state_(std::make_shared<State>(loop)) {}

  void set() const {
    state_->is_set = true;
    ++state_->sets;
    state_->loop.wake(state_->waiters);
  }
  void reset() const { state_->is_set = false; }
  bool is_set() const { return state_->is_set; }

  // Await it at once. It ends even if the flag is reset again before the task's turn.
  [[nodiscard]] auto wait() const { return Wait{*state_}; }

  // False if the time ran out first.
  Task<bool> wait_for(Duration limit) const { return wait_for(state_, limit); }

 private:
  struct State {
    explicit State(Loop& own_loop) : loop(own_loop) {}

    Loop& loop;
    Waiters waiters;
    bool is_set = false;
    std::size_t sets = 0;
  };

  struct Wait {
    bool await_ready() const { return state.is_set; }
    void await_suspend(std::coroutine_handle<> task) {
      waiter.task = task;
      state.waiters.push_back(waiter);
    }
    void await_resume() const {}

    State& state;
    Waiter waiter;
  };

  static Task<bool> wait_for(std::shared_ptr<State> state, Duration limit);

  std::shared_ptr<State> state_;
};

// The same as wait(), as a task.
Task<> until(Event event);

Task<> sleep(Loop& loop, Duration duration);

}  // namespace vitrine::async
