#pragma once

#include <boost/asio/awaitable.hpp>
#include <boost/asio/io_context.hpp>
#include <chrono>
#include <functional>
#include <memory>

#include "base/listeners.hpp"

namespace vitrine {

// Asio's default hides the executor's type, and pays for that at every step of a task.
using Executor = boost::asio::io_context::executor_type;

// A coroutine. It starts when it is awaited or spawned. One that is awaited in the expression that
// calls it may take references; one that is spawned takes values.
template <class T = void>
using Task = boost::asio::awaitable<T, Executor>;

}  // namespace vitrine

namespace vitrine::async {

using Duration = std::chrono::milliseconds;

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

  // Starts a task that nobody awaits. An exception that escapes it is logged.
  void spawn(Task<> task);

  // Any thread may call this.
  void post(std::function<void()> function);

  // Called when run() ends, before the waiting tasks are destroyed: the time to join threads.
  [[nodiscard]] base::Subscription at_stop(std::function<void()> function);

  // Ends when the process gets SIGINT or SIGTERM. From this call on, they no longer kill it.
  Task<> stop_signal();

  boost::asio::io_context& context();

 private:
  class Context;
  std::unique_ptr<Context> context_;
  base::Listeners<> at_stop_;
};

}  // namespace vitrine::async
