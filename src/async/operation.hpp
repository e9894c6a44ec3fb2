#pragma once

#include <boost/system/error_code.hpp>
#include <coroutine>

namespace vitrine::async {

struct Completion {
  boost::system::error_code error;
  std::size_t count = 0;  // Of bytes, where there are any.
};

// Lets a task await one of Asio's operations, which `start` begins with the handler it is given.
template <class Start>
auto operation(Start start) {
  struct Operation : std::suspend_always {
    void await_suspend(std::coroutine_handle<> task) {
      start([this, task](boost::system::error_code error, std::size_t count = 0) {
        completion = {error, count};
        task.resume();
      });
    }
    Completion await_resume() const { return completion; }

    Start start;
    Completion completion;
  };
  return Operation{{}, std::move(start)};
}

}  // namespace vitrine::async
