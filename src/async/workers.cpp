#include "async/workers.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include "async/event.hpp"

namespace vitrine::async {

struct Workers::Pool : boost::asio::thread_pool {
  using thread_pool::thread_pool;
};

Workers::Workers(Loop& loop, std::size_t threads)
    : loop_(loop), pool_(std::make_unique<Pool>(threads)), at_stop_(loop.at_stop([this] {
        pool_->stop();
        pool_->join();
      })) {}

Workers::~Workers() = default;

Task<> Workers::run_erased(std::function<void()> job) {
  const Event done(loop_);
  std::exception_ptr error;
  boost::asio::post(pool_->get_executor(), [&] {
    try {
      job();
    } catch (...) {
      error = std::current_exception();
    }
    loop_.post([&done] { done.set(); });
  });
  co_await done.wait();
  if (error) std::rethrow_exception(error);
}

}  // namespace vitrine::async
