#include "schema/deadline.hpp"

#include <ctime>

namespace vitrine::schema {
namespace {

using Clock = std::chrono::steady_clock;

std::chrono::nanoseconds processor_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

Deadline::Deadline(std::chrono::nanoseconds limit)
    : processor_end_(processor_time() + limit), earliest_end_(Clock::now() + limit) {}

bool Deadline::passed() {
  const auto now = Clock::now();
  if (now < earliest_end_) return false;
  const auto left = processor_end_ - processor_time();
  earliest_end_ = now + left;
  return left.count() <= 0;
}

}  // namespace vitrine::schema
