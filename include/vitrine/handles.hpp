#pragma once

#include <chrono>
#include <memory>
#include <string>

namespace vitrine {

struct HandleOptions {
  std::chrono::milliseconds lifetime = std::chrono::hours(1);
  std::size_t capacity = 10'000;  // Beyond it, the oldest expires early.
};

namespace detail {

class HandleTable {
 public:
  explicit HandleTable(HandleOptions options);
  std::string put(std::shared_ptr<const void> value);
  std::shared_ptr<const void> find(const std::string& handle, bool take) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace detail

// Values that stay in the server's memory between calls. A result carries the handle, which cannot
// be guessed, and a later call brings it back. Any thread may use this, and copies share the
// values.
template <class T>
class Handles {
 public:
  explicit Handles(HandleOptions options = {}) : table_(options) {}

  std::string put(T value) { return table_.put(std::make_shared<const T>(std::move(value))); }

  // Both throw ToolError for a handle that is unknown or has expired. take() also ends the handle,
  // so that of two calls only one gets the value.
  T get(const std::string& handle) const { return copy(table_.find(handle, false)); }
  T take(const std::string& handle) { return copy(table_.find(handle, true)); }

 private:
  static T copy(const std::shared_ptr<const void>& value) {
    return *static_cast<const T*>(value.get());
  }

  detail::HandleTable table_;
};

}  // namespace vitrine
