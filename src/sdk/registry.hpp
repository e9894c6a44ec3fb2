#pragma once

#include <mutex>

#include "mcp/server/service.hpp"
#include "sdk/prompt.hpp"
#include "sdk/resource.hpp"
#include "sdk/toolbox.hpp"

namespace vitrine::sdk {

template <class Item>
using Items = std::vector<std::shared_ptr<const Item>>;

// What a Server offers. Any thread may use it. What it hands out never changes, so a request keeps
// what it started with.
class Registry {
 public:
  using Notice = mcp::server::Notice;

  explicit Registry(ServerOptions options) : options_(std::move(options)) {}

  const ServerOptions& options() const { return options_; }

  // Item is Tool, Prompt or Resource. A mistake is kept for listen(), or once that was called,
  // thrown as std::invalid_argument.
  template <class Item, class Options>
  void add(const std::string& key, const Options& options, detail::Handler handler);
  template <class Item>
  bool remove(std::string_view key);

  void announce(const Notice& notice);

  // Throws std::invalid_argument for the mistakes so far. Then tells the listener of each change,
  // on the thread that makes it, for as long as the result lives.
  [[nodiscard]] base::Subscription listen(std::function<void(const Notice&)> listener);

  std::shared_ptr<const Toolbox> toolbox();

  template <class Item>
  Items<Item> all() {
    const std::scoped_lock lock(mutex_);
    return std::get<Items<Item>>(items_);
  }

 private:
  void check_app(const Tool& tool) const;
  void changed(Notice::Kind list);

  ServerOptions options_;
  std::mutex mutex_;
  std::tuple<Items<Tool>, Items<Prompt>, Items<Resource>> items_;
  std::shared_ptr<const Toolbox> toolbox_;
  std::vector<std::string> mistakes_;
  std::function<void(const Notice&)> listener_;
};

}  // namespace vitrine::sdk
