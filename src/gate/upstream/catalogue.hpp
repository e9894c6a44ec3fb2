#pragma once

#include <list>

#include "gate/upstream/upstream.hpp"

namespace vitrine::gate {

// The configured servers, which start side by side once the loop runs.
class Catalogue {
 public:
  Catalogue(async::Loop& loop, async::Workers& workers, std::vector<ServerSettings> servers);

  const std::list<Upstream>& servers() const { return servers_; }

  std::vector<Upstream*> all();

  // Waits until none of those is starting for the first time. False if the time ran out, or at
  // `stop`.
  Task<bool> await_start(std::vector<Upstream*> servers, async::Duration patience,
                         std::stop_token stop);

  // Null if there is none of that name.
  Upstream* find(std::string_view name);
  // Throws Refusal instead.
  Upstream& get(std::string_view name);

  // Called when a server's state or tools have changed.
  [[nodiscard]] base::Subscription subscribe(std::function<void()> listener);

  // Ends every child and session.
  Task<> stop();

 private:
  async::Loop& loop_;
  base::Listeners<> listeners_;
  std::list<Upstream> servers_;
};

}  // namespace vitrine::gate
