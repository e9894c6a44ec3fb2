#include "gate/load.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "gate/refusal.hpp"

namespace vitrine::gate {

base::Subscription Load::take(const std::string& user, const std::string& server) {
  using enum Refusal::Kind;
  if (is_closed_) throw Refusal(overloaded, "Vitrine is shutting down. Try again in a moment.");
  std::size_t& of_user = counts_->by_user[user];
  std::size_t& of_server = counts_->by_server[server];
  const auto require = [](std::size_t count, const limits::Limit& limit, Refusal::Kind kind,
                          std::string_view who) {
    if (count < limit.get()) return;
    throw Refusal(
        kind, fmt::format("{} as many calls in flight as are allowed: {}. Try again in a moment.",
                          who, limit.text()));
  };
  require(of_user, limits::calls_per_user, overusing, "You have");
  require(of_server, limits::calls_per_server, overloaded, "This server has");
  require(counts_->all, limits::calls, overloaded, "Vitrine has");

  ++of_user;
  ++of_server;
  ++counts_->all;
  counts_->none.reset();
  return {nullptr, [counts = counts_, &of_user, &of_server](void*) {
            --of_user;
            --of_server;
            if (--counts->all == 0) counts->none.set();
          }};
}

}  // namespace vitrine::gate
