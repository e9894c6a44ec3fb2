#pragma once

#include <memory>

#include "async/loop.hpp"

namespace vitrine::async {

// A flag that tasks can wait for. Waiters resume later, never inside set(). Copies share the flag.
class Event {
 public:
  explicit Event(Loop& loop);

  void set() const;
  void reset() const;
  bool is_set() const;

  Task<> wait() const;

  // False if the time ran out first.
  Task<bool> wait_for(Duration limit) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

Task<> sleep(Loop& loop, Duration duration);

}  // namespace vitrine::async
