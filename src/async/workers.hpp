#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <type_traits>

#include "async/loop.hpp"

namespace vitrine::async {

// Up to so many threads, for work that would block the loop. While there are threads to spare, one
// job holds up another for 2 ms at most. When the loop stops, jobs that have started are waited for
// and the rest are dropped.
class Workers {
 public:
  Workers(Loop& loop, std::size_t threads);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  // Returns or throws what the job does. The job may refer to the locals of the awaiting task.
  template <class Job, class Result = std::invoke_result_t<Job>>
  Task<Result> run(Job job) {
    if constexpr (std::is_void_v<Result>) {
      co_await run_erased(std::ref(job));
    } else {
      std::optional<Result> result;
      co_await run_erased([&] { result.emplace(job()); });
      co_return std::move(*result);
    }
  }

 private:
  Task<> run_erased(std::function<void()> work);

  class Pool;
  Loop& loop_;
  std::shared_ptr<Pool> pool_;
  base::Subscription at_stop_;
};

}  // namespace vitrine::async
