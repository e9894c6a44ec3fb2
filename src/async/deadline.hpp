#pragma once

#include <memory>
#include <stop_token>

#include "async/loop.hpp"

namespace vitrine::async {

// A stop token that stops when `parent` does, or when the time is up.
class Deadline {
 public:
  Deadline(Loop& loop, Duration limit, const std::stop_token& parent = {});
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;
  ~Deadline();

  std::stop_token token() const;
  bool expired() const;

  // Starts the time again.
  void extend() const;
  // No time passes while it is held, and it starts again afterwards.
  void hold(bool held) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
  std::stop_callback<std::function<void()>> follow_parent_;
};

// False if `stop` cut the sleep short.
Task<bool> sleep(Loop& loop, Duration duration, std::stop_token stop);

}  // namespace vitrine::async
