#pragma once

#include <utility>

namespace vitrine::base {

// Runs a function, which must not throw, when the scope ends.
template <class Function>
class Defer {
 public:
  explicit Defer(Function function) : function_(std::move(function)) {}
  Defer(const Defer&) = delete;
  Defer& operator=(const Defer&) = delete;
  ~Defer() { function_(); }

 private:
  Function function_;
};

}  // namespace vitrine::base
