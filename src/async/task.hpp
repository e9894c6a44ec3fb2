#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

namespace vitrine {
namespace async::detail {

template <class T>
struct Returned {
  template <class Given = T>
  void return_value(Given&& given) {
    value.emplace(std::forward<Given>(given));
  }
  T take() { return std::move(*value); }

  std::optional<T> value;
};

template <>
struct Returned<void> {
  void return_void() {}
  void take() {}
};

}  // namespace async::detail

// A coroutine. It starts when it is awaited or spawned. One that is awaited in the expression that
// calls it may take references; one that is spawned takes values.
//
// A task that never waits runs like a function. Asio's own would return to its scheduler at each
// step, and a call passes through some forty tasks.
template <class T = void>
class [[nodiscard]] Task {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct promise_type : async::detail::Returned<T> {
    struct Return : std::suspend_always {
      std::coroutine_handle<> await_suspend(Handle ended) noexcept {
        return ended.promise().caller;
      }
    };

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    Return final_suspend() noexcept { return {}; }
    void unhandled_exception() { error = std::current_exception(); }

    std::coroutine_handle<> caller = std::noop_coroutine();  // Set once it has had to wait.
    std::exception_ptr error;
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }

  bool await_ready() const {
    handle_.resume();
    return handle_.done();
  }
  void await_suspend(std::coroutine_handle<> caller) const { handle_.promise().caller = caller; }
  T await_resume() {
    const Task ended = std::move(*this);
    promise_type& promise = ended.handle_.promise();
    if (promise.error) std::rethrow_exception(promise.error);
    return promise.take();
  }

 private:
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace vitrine
