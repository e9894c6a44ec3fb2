#include "async/alarms.hpp"

namespace vitrine::async {

void Alarms::set(Alarm& alarm, Alarm::Clock::duration after) {
  alarm.unlink();
  alarm.time = Alarm::Clock::now() + after;
  alarms_.insert(alarms_.end(), alarm);
  wake_by(alarm.time);
}

void Alarms::wake_by(Alarm::Clock::time_point time) {
  if (time >= wakes_at_) return;
  timer_.expires_at(wakes_at_ = time);
  timer_.async_wait([this](boost::system::error_code replaced) {
    if (!replaced) ring_due();
  });
}

void Alarms::ring_due() {
  wakes_at_ = Alarm::Clock::time_point::max();
  const auto now = Alarm::Clock::now();
  while (!alarms_.empty() && alarms_.begin()->time <= now) {
    Alarm& due = *alarms_.begin();
    due.unlink();
    // It may destroy its own alarm.
    const std::function<void()> ring = due.ring;
    ring();
  }
  if (!alarms_.empty()) wake_by(alarms_.begin()->time);
}

}  // namespace vitrine::async
