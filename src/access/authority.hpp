#pragma once

#include "access/access.hpp"
#include "store/cache.hpp"

namespace vitrine::access {

// Joins the rules in force to the users in the store. Ask it afresh for each decision.
class Authority {
 public:
  explicit Authority(store::Database& database);

  void configure(config::Rules rules);
  const std::shared_ptr<const config::Rules>& rules() const { return rules_; }

  Task<Person> person(std::string user);

  // Where the user asks to be, or else the first profile and system that they may use.
  Task<Access> choose(std::string user, Place wanted);
  Task<Access> of(const Scope& scope);
  // The same from the store itself: what another process has just changed is not yet in the cache.
  Task<Access> as_stored(const Scope& scope);

  // Called when the rules, a user or a sign-in may have changed.
  [[nodiscard]] base::Subscription subscribe(std::function<void()> listener) {
    return listeners_.add(std::move(listener));
  }

 private:
  void note_change();

  std::shared_ptr<const config::Rules> rules_ = std::make_shared<config::Rules>();
  store::Cache<User> users_;
  // By user and place, until anything changes. Only those that are not barred, which are few.
  std::map<std::string, std::map<Place, Access>> known_;
  std::int64_t changes_ = 0;
  base::Listeners<> listeners_;
  base::Subscription subscription_;
};

}  // namespace vitrine::access
