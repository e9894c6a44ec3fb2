#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace vitrine::base {

// Keeps a listener subscribed. It may outlive what it subscribed to.
using Subscription = std::shared_ptr<void>;

// Callbacks on one thread. A listener may subscribe or unsubscribe while it is being called.
template <class... Args>
class Listeners {
 public:
  using Listener = std::function<void(Args...)>;

  [[nodiscard]] Subscription add(Listener listener) {
    if (listeners_.size() == listeners_.capacity()) {
      std::erase_if(listeners_, [](const auto& entry) { return entry.expired(); });
      listeners_.reserve(2 * listeners_.size());
    }
    auto owned = std::make_shared<Listener>(std::move(listener));
    listeners_.push_back(owned);
    return owned;
  }

  void notify(const Args&... args) const {
    for (const auto& entry : std::vector(listeners_)) {
      if (const auto listener = entry.lock()) (*listener)(args...);
    }
  }

 private:
  std::vector<std::weak_ptr<Listener>> listeners_;
};

}  // namespace vitrine::base
