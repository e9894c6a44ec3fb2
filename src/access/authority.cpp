#include "access/authority.hpp"

namespace vitrine::access {

Authority::Authority(store::Database& database)
    : users_(database, topic, users::find),
      subscription_(database.subscribe([this](const std::string& changed) {
        if (changed.empty() || changed == topic) note_change();
      })) {}

void Authority::configure(config::Rules rules) {
  rules_ = std::make_shared<config::Rules>(std::move(rules));
  note_change();
}

void Authority::note_change() {
  known_.clear();
  ++changes_;
  listeners_.notify();
}

Task<Person> Authority::person(std::string user) {
  if (const auto kept = known_.find(user); kept != known_.end())
    co_return kept->second.begin()->second.person();
  const std::optional<User> found = co_await users_.get(user);
  co_return Person::of(user, found, rules_);
}

Task<Access> Authority::choose(std::string user, Place wanted) {
  Place place = (co_await person(user)).choose(std::move(wanted));
  co_return co_await of({.user = std::move(user), .place = std::move(place)});
}

Task<Access> Authority::of(const Scope& scope) {
  if (const auto kept = known_.find(scope.user); kept != known_.end()) {
    if (const auto there = kept->second.find(scope.place); there != kept->second.end())
      co_return there->second;
  }
  const std::int64_t before = changes_;
  Access access(co_await person(scope.user), scope.place);
  if (changes_ == before && access.barred().empty())
    known_[scope.user].emplace(scope.place, access);
  co_return access;
}

Task<Access> Authority::as_stored(const Scope& scope) {
  const std::optional<User> found = co_await users_.read_afresh(scope.user);
  co_return Access(Person::of(scope.user, found, rules_), scope.place);
}

}  // namespace vitrine::access
