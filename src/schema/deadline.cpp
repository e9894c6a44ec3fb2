#include "schema/deadline.hpp"

#include <algorithm>
#include <ctime>

namespace vitrine::schema {
namespace {

using Clock = std::chrono::steady_clock;

// Most checks are over by then, and never read the processor clock.
constexpr std::chrono::nanoseconds uncounted = std::chrono::microseconds(100);

std::chrono::nanoseconds processor_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

Deadline::Deadline(std::chrono::nanoseconds limit)
    : limit_(limit), earliest_end_(Clock::now() + std::min(limit, uncounted)) {}

bool Deadline::passed() {
  const auto now = Clock::now();
  if (now < earliest_end_) return false;
  const auto used = processor_time();
  if (!processor_end_) processor_end_ = used + limit_;
  const auto left = *processor_end_ - used;
  earliest_end_ = now + left;
  return left.count() <= 0;
}

}  // namespace vitrine::schema
