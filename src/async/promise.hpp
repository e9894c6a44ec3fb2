#pragma once

#include <exception>
#include <optional>

#include "async/event.hpp"

namespace vitrine::async {

// A value that one task waits for. The first resolve() or reject() counts. Copies share the value.
template <class T>
class Promise {
 public:
  explicit Promise(Loop& loop) : settled_(loop) {}

  template <class Given = T>
  void resolve(Given&& value) const {
    if (!settled_.is_set()) state_->value.emplace(std::forward<Given>(value));
    settled_.set();
  }

  void reject(const std::exception_ptr& error) const {
    if (!settled_.is_set()) state_->error = error;
    settled_.set();
  }

  const Event& settled() const { return settled_; }

  Task<T> get() const {
    co_await settled_.wait();
    if (state_->error) std::rethrow_exception(state_->error);
    co_return std::move(*state_->value);
  }

 private:
  struct State {
    std::optional<T> value;
    std::exception_ptr error;
  };

  Event settled_;
  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace vitrine::async
