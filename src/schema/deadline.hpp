#pragma once

#include <chrono>
#include <optional>

namespace vitrine::schema {

// A limit on this thread's processor time, so that a busy machine does not refuse a good value.
class Deadline {
 public:
  explicit Deadline(std::chrono::nanoseconds limit);

  // Cheap enough for an inner loop.
  bool passed();

 private:
  std::chrono::nanoseconds limit_;
  std::optional<std::chrono::nanoseconds> processor_end_;
  // The processor clock is slow to read, and cannot reach its end before this.
  std::chrono::steady_clock::time_point earliest_end_;
};

}  // namespace vitrine::schema
