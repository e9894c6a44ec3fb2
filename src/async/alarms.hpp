#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/intrusive/set.hpp>
#include <functional>

namespace vitrine::async {

// Calls `ring` at its time, unless it is gone by then.
struct Alarm
    : boost::intrusive::set_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>> {
  using Clock = std::chrono::steady_clock;

  explicit Alarm(std::function<void()> function) : ring(std::move(function)) {}
  bool operator<(const Alarm& other) const { return time < other.time; }

  std::function<void()> ring;
  Clock::time_point time;
};

// A loop's alarms, on one timer. Each call sets several that never ring, and those then cost no
// allocation and no call of the system.
class Alarms {
 public:
  explicit Alarms(boost::asio::io_context& context) : timer_(context) {}

  // In place of any time that it had.
  void set(Alarm& alarm, Alarm::Clock::duration after);

 private:
  void wake_by(Alarm::Clock::time_point time);
  void ring_due();

  boost::intrusive::multiset<Alarm, boost::intrusive::constant_time_size<false>> alarms_;
  boost::asio::steady_timer timer_;
  Alarm::Clock::time_point wakes_at_ = Alarm::Clock::time_point::max();
};

}  // namespace vitrine::async
