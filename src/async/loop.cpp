#include "async/loop.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <csignal>

#include "async/resume.hpp"
#include "base/defer.hpp"
#include "base/log.hpp"

namespace vitrine::async {
namespace {

namespace asio = boost::asio;
using Completion = std::function<void(const std::exception_ptr&)>;

void log_escaped(const std::exception_ptr& escaped) {
  try {
    if (escaped) std::rethrow_exception(escaped);
  } catch (const std::exception& error) {
    log::error("A background task failed: {}", error.what());
  }
}

Task<> wait_for(std::unique_ptr<asio::signal_set> signals) {
  co_await signals->async_wait(resume);
}

}  // namespace

class Loop::Context : public asio::io_context {
 public:
  Context() : asio::io_context(1) {}
  using asio::io_context::shutdown;
};

Loop::Loop() : context_(std::make_unique<Context>()) {
  // A peer that has gone is an error on that one descriptor.
  std::signal(SIGPIPE, SIG_IGN);
}

Loop::~Loop() = default;

void Loop::run(Task<> main) {
  const base::Defer clean_up([this] {
    at_stop_.notify();
    context_->shutdown();
  });
  const auto keep_running = asio::make_work_guard(context());
  asio::co_spawn(context(), std::move(main), Completion([this](const std::exception_ptr& error) {
                   context_->stop();
                   if (error) std::rethrow_exception(error);
                 }));
  context_->run();
}

void Loop::spawn(Task<> task) {
  asio::co_spawn(context(), std::move(task), Completion(log_escaped));
}

void Loop::post(std::function<void()> function) {
  asio::post(context(), std::move(function));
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
