// Waking a thread costs more than most jobs do. So jobs go to one thread in batches, and come back
// in batches, and only a job that has had to wait gets a thread of its own.
#include "async/workers.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "async/event.hpp"

namespace vitrine::async {
namespace {

using Clock = std::chrono::steady_clock;

// How long a job, or its result, waits behind others.
constexpr std::chrono::milliseconds patience(1);

struct Job {
  std::function<void()> work;
  Event done;
  Clock::time_point queued_at = Clock::now();
  std::exception_ptr error;
};

}  // namespace

class Workers::Pool : public std::enable_shared_from_this<Pool> {
 public:
  Pool(Loop& loop, std::size_t max_threads)
      : loop_(loop), max_threads_(max_threads), timer_(loop.context()) {}

  void add(Job& job) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(&job);
    if (!std::exchange(will_tend_, true)) post_tending();
  }

  void stop() {
    {
      const std::scoped_lock lock(mutex_);
      is_stopped_ = true;
    }
    called_.notify_all();
    threads_.clear();
  }

 private:
  // The loop first does all else that is ready, which may bring more jobs.
  void post_tending() {
    boost::asio::post(loop_.context(), [weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->tend();
    });
  }

  void tend_later() {
    if (std::exchange(is_timer_set_, true)) return;
    timer_.expires_after(patience);
    timer_.async_wait([weak = weak_from_this()](boost::system::error_code) {
      const auto self = weak.lock();
      if (!self) return;
      self->is_timer_set_ = false;
      self->tend();
    });
  }

  // On the loop: hands back what is finished, and calls threads to what waits.
  void tend() {
    std::unique_lock lock(mutex_);
    will_tend_ = false;
    // After whatever those jobs have posted.
    if (!finished_.empty()) {
      boost::asio::post(loop_.context(), [jobs = std::exchange(finished_, {})] {
        for (const Job* job : jobs) job->done.set();
      });
    }
    if (waiting_.empty() || is_stopped_) return;

    const auto overdue = static_cast<std::size_t>(
        std::ranges::lower_bound(waiting_, Clock::now() - patience, {}, &Job::queued_at) -
        waiting_.begin());
    const std::size_t wanted = provide(std::clamp<std::size_t>(busy_ + overdue, 1, max_threads_));
    const std::size_t more = wanted - std::min(wanted, busy_ + calls_);
    calls_ += more;
    const bool some_must_wait = waiting_.size() > calls_;
    lock.unlock();
    for (std::size_t call = 0; call < more; ++call) called_.notify_one();
    if (some_must_wait) tend_later();
  }

  // Returns how many of them there are.
  std::size_t provide(std::size_t threads) {
    try {
      while (threads_.size() < threads) threads_.emplace_back([this] { work(); });
    } catch (const std::system_error&) {
      if (threads_.empty()) throw;
    }
    return std::min(threads, threads_.size());
  }

  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      called_.wait(lock, [this] { return is_stopped_ || calls_ > 0; });
      if (is_stopped_) return;
      --calls_;
      ++busy_;
      while (!waiting_.empty() && !is_stopped_) {
        Job& job = *waiting_.front();
        waiting_.pop_front();
        lock.unlock();
        try {
          job.work();
        } catch (...) {
          job.error = std::current_exception();
        }
        lock.lock();
        finished_.push_back(&job);
        // Otherwise the timer is set, or the loop is about to look.
        if (waiting_.size() > calls_ || std::exchange(will_tend_, true)) continue;
        // The loop wakes at once, and would find the lock taken.
        lock.unlock();
        post_tending();
        lock.lock();
      }
      --busy_;
    }
  }

  Loop& loop_;
  std::size_t max_threads_;
  boost::asio::steady_timer timer_;
  bool is_timer_set_ = false;

  std::mutex mutex_;  // For all below, but the threads, which are the loop's.
  std::condition_variable called_;
  std::deque<Job*> waiting_;
  std::vector<Job*> finished_;
  std::size_t calls_ = 0;  // To threads that have not woken yet.
  std::size_t busy_ = 0;
  bool will_tend_ = false;
  bool is_stopped_ = false;
  std::vector<std::jthread> threads_;
};

Workers::Workers(Loop& loop, std::size_t threads)
    : loop_(loop),
      pool_(std::make_shared<Pool>(loop, threads)),
      at_stop_(loop.at_stop([this] { pool_->stop(); })) {}

Workers::~Workers() {
  pool_->stop();
}

Task<> Workers::run_erased(std::function<void()> work) {
  Job job{.work = std::move(work), .done = Event(loop_)};
  pool_->add(job);
  co_await job.done.wait();
  if (job.error) std::rethrow_exception(job.error);
}

}  // namespace vitrine::async
