#pragma once

#include <memory>
#include <string>

#include "async/event.hpp"
#include "auth/discovery.hpp"

namespace vitrine::auth {

// What an OpenID provider publishes, cached so that no flood of tokens becomes a flood of fetches.
// These throw Unreachable.
class Publications {
 public:
  struct Edition {
    Issuer issuer;
    json::Value key_set;
  };

  Publications(async::Loop& loop, std::string issuer);

  // While the provider is down, the last edition serves for a day.
  Task<std::shared_ptr<const Edition>> current();

  // For a key that is not in the current one. It asks at most once a minute.
  Task<std::shared_ptr<const Edition>> newest();

 private:
  using Clock = std::chrono::steady_clock;

  Task<> fetch_edition();

  async::Loop& loop_;
  std::string issuer_;
  std::shared_ptr<const Edition> edition_;
  std::string trouble_;  // Why the last fetch failed, if it did.
  async::Event idle_;
  Clock::time_point next_fetch_;
  Clock::time_point next_early_fetch_;
  Clock::time_point serves_until_;
};

}  // namespace vitrine::auth
