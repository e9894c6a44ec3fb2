#include "vitrine/handles.hpp"

#include <list>
#include <map>
#include <mutex>

#include "base/crypto.hpp"
#include "vitrine/result.hpp"

namespace vitrine::detail {

using Clock = std::chrono::steady_clock;

struct HandleTable::State {
  struct Entry {
    std::string handle;
    Clock::time_point made;
    std::shared_ptr<const void> value;
  };

  void drop_expired() {
    const auto is_expired = [this, now = Clock::now()](const Entry& entry) {
      return std::chrono::floor<std::chrono::milliseconds>(now - entry.made) >= options.lifetime;
    };
    while (!entries.empty() && (entries.size() > options.capacity || is_expired(entries.front()))) {
      by_handle.erase(entries.front().handle);
      entries.pop_front();
    }
  }

  HandleOptions options;
  std::mutex mutex;
  std::list<Entry> entries;  // The oldest first.
  std::map<std::string, std::list<Entry>::iterator> by_handle;
};

HandleTable::HandleTable(HandleOptions options) : state_(std::make_shared<State>()) {
  state_->options = options;
}

std::string HandleTable::put(std::shared_ptr<const void> value) {
  std::string handle = base::random_id();
  const std::scoped_lock lock(state_->mutex);
  state_->entries.push_back({handle, Clock::now(), std::move(value)});
  state_->by_handle.emplace(handle, std::prev(state_->entries.end()));
  state_->drop_expired();
  return handle;
}

std::shared_ptr<const void> HandleTable::find(const std::string& handle, bool take) const {
  const std::scoped_lock lock(state_->mutex);
  state_->drop_expired();
  const auto found = state_->by_handle.find(handle);
  if (found == state_->by_handle.end()) {
    throw ToolError("That handle is unknown, used or expired. Repeat the call that gave it.");
  }
  auto value = found->second->value;
  if (take) {
    state_->entries.erase(found->second);
    state_->by_handle.erase(found);
  }
  return value;
}

}  // namespace vitrine::detail
