#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <thread>

#include "async/task.hpp"
#include "async/waiter.hpp"
#include "base/listeners.hpp"

namespace boost::asio {
class io_context;
}

namespace vitrine::async {

using Duration = std::chrono::milliseconds;

class Alarms;

// The event loop. Whatever is given a Loop belongs to the loop's thread, unless it says otherwise.
// Make the loop first, then the services that use it, then call run().
class Loop {
 public:
  Loop();
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop();

  // Runs until `main` ends, and throws what it throws. Tasks that are still waiting are then
  // destroyed, while the services that they refer to are alive. A loop runs once.
  void run(Task<> main);

  // Starts a task that nobody awaits: at once, if the loop runs. An exception that escapes it is
  // logged.
  void spawn(Task<> task);

  // Any thread may call this.
  void post(std::function<void()> function);

  // Takes them all, and resumes them after those that are ready already.
  void wake(Waiters& waiters);
  // Ends once the tasks that are ready now have had their turn.
  Task<> yield();

  // Called when run() ends, before the waiting tasks are destroyed: the time to join threads.
  [[nodiscard]] base::Subscription at_stop(std::function<void()> function);

  // Ends when the process gets SIGINT or SIGTERM. From this call on, they no longer kill it.
  Task<> stop_signal();

  boost::asio::io_context& context();
  Alarms& alarms() { return *alarms_; }

 private:
  class Context;

  void resume_ready();
  void destroy_tasks();

  std::unique_ptr<Context> context_;
  std::unique_ptr<Alarms> alarms_;
  Waiters spawned_;
  Waiters ready_;
  bool is_running_ = false;
  std::thread::id thread_;  // That runs it.
  base::Listeners<> at_stop_;
};

}  // namespace vitrine::async
