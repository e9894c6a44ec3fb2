#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <unordered_map>

namespace vitrine::gate {

// A token bucket for each key, kept by this process.
class RateLimit {
 public:
  using Clock = std::chrono::steady_clock;

  RateLimit(int burst, int per_second)
      : cost_(Clock::duration(std::chrono::seconds(1)) / per_second), depth_(cost_ * burst) {}

  // Takes a token, or returns false.
  bool admit(const std::string& key, Clock::time_point now = Clock::now()) {
    if (now - swept_ > depth_) {
      std::erase_if(full_at_, [&](const auto& bucket) { return bucket.second <= now; });
      swept_ = now;
    }
    Clock::time_point& full_at = full_at_[key];
    const Clock::time_point next = std::max(full_at, now) + cost_;
    if (next - now > depth_) return false;
    full_at = next;
    return true;
  }

 private:
  Clock::duration cost_;
  Clock::duration depth_;
  Clock::time_point swept_;
  std::unordered_map<std::string, Clock::time_point> full_at_;
};

}  // namespace vitrine::gate
