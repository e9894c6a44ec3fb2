#include "async/loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <cassert>
#include <csignal>

#include "async/alarms.hpp"
#include "async/operation.hpp"
#include "base/defer.hpp"
#include "base/log.hpp"

namespace vitrine::async {
namespace {

namespace asio = boost::asio;

// The outermost frame of a spawned task. It frees itself when that ends.
struct Spawned {
  struct promise_type {
    Spawned get_return_object() {
      owned.task = start.task = std::coroutine_handle<promise_type>::from_promise(*this);
      return {*this};
    }
    static std::suspend_always initial_suspend() noexcept { return {}; }
    static std::suspend_never final_suspend() noexcept { return {}; }
    static void return_void() {}
    static void unhandled_exception() { throw; }

    Waiter owned;
    Waiter start;
  };

  promise_type& promise;
};

Spawned with_errors_logged(Task<> task) {
  try {
    co_await task;
  } catch (const std::exception& error) {
    log::error("A background task failed: {}", error.what());
  }
}

Task<> run_then_stop(Task<> main, std::exception_ptr& error, bool& is_running) {
  try {
    co_await main;
  } catch (...) {
    error = std::current_exception();
  }
  is_running = false;
}

Task<> wait_for(std::unique_ptr<asio::signal_set> signals) {
  co_await operation([&](auto then) { signals->async_wait(then); });
}

}  // namespace

class Loop::Context : public asio::io_context {
 public:
  // Other threads only post, so sockets and timers need no locks.
  Context() : asio::io_context(BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO) {}
  using asio::io_context::shutdown;
};

Loop::Loop() : context_(std::make_unique<Context>()), alarms_(std::make_unique<Alarms>(*context_)) {
  // A peer that has gone is an error on that one descriptor.
  std::signal(SIGPIPE, SIG_IGN);
}

Loop::~Loop() {
  destroy_tasks();
}

void Loop::run(Task<> main) {
  std::exception_ptr error;
  const base::Defer clean_up([this] {
    is_running_ = false;
    at_stop_.notify();
    context_->shutdown();
    destroy_tasks();
  });
  const auto keep_running = asio::make_work_guard(context());
  spawn(run_then_stop(std::move(main), error, is_running_));
  is_running_ = true;
  thread_ = std::this_thread::get_id();
  for (resume_ready(); is_running_; resume_ready()) {
    if (ready_.empty()) {
      context_->run_one();
    } else {
      context_->poll_one();
    }
  }
  if (error) std::rethrow_exception(error);
}

// Not all of them, so that tasks which keep waking each other do not shut out the rest.
void Loop::resume_ready() {
  constexpr int most_at_once = 256;
  for (int count = 0; count < most_at_once && is_running_ && !ready_.empty(); ++count) {
    const std::coroutine_handle<> task = ready_.front().task;
    ready_.pop_front();
    task.resume();
  }
}

// A destructor may spawn another.
void Loop::destroy_tasks() {
  while (!spawned_.empty()) spawned_.back().task.destroy();
}

void Loop::spawn(Task<> task) {
  auto& [owned, start] = with_errors_logged(std::move(task)).promise;
  spawned_.push_back(owned);
  if (is_running_) {
    owned.task.resume();
  } else {
    ready_.push_back(start);
  }
}

void Loop::post(std::function<void()> function) {
  asio::post(context(), std::move(function));
}

void Loop::wake(Waiters& waiters) {
  assert(!is_running_ || thread_ == std::this_thread::get_id());
  ready_.splice(ready_.end(), waiters);
}

Task<> Loop::yield() {
  struct Turn : std::suspend_always {
    void await_suspend(std::coroutine_handle<> task) {
      waiter.task = task;
      ready.push_back(waiter);
    }

    Waiters& ready;
    Waiter waiter;
  };
  co_await Turn{{}, ready_};
}

base::Subscription Loop::at_stop(std::function<void()> function) {
  return at_stop_.add(std::move(function));
}

Task<> Loop::stop_signal() {
  return wait_for(std::make_unique<asio::signal_set>(context(), SIGINT, SIGTERM));
}

asio::io_context& Loop::context() {
  return *context_;
}

}  // namespace vitrine::async
