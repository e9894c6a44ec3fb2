#include "gate/administration.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "gate/refusal.hpp"
#include "json/write.hpp"
#include "people/sign_ins.hpp"

namespace vitrine::gate {

people::User Administration::get(const std::string& id) const {
  if (auto user = people::users::find(transaction_.sql, id)) return std::move(*user);
  throw Refusal(Refusal::Kind::not_found,
                fmt::format("There is no user {}.", base::abbreviate(id, 100)));
}

std::string Administration::invite(const std::string& id,
                                   const std::optional<std::vector<std::string>>& roles) const {
  if (!people::users::is_valid_id(id)) {
    throw Refusal(Refusal::Kind::invalid,
                  "A user's name has up to 100 bytes, with no capital letter, space or slash, and "
                  "is not \"vitrine\".");
  }
  const people::User user = people::users::find(transaction_.sql, id).value_or(people::User{id});
  if (user.issuer)
    throw Refusal(Refusal::Kind::invalid, fmt::format("{} signs in through the provider.", id));
  if (user.disabled) throw Refusal(Refusal::Kind::invalid, fmt::format("{} is disabled.", id));
  people::users::save(transaction_, user);
  if (roles && *roles != user.given_roles) set_roles(id, *roles);
  ledger_.note(transaction_, admin_, "invite_user", json::object({{"user", id}}));
  return people::sign_ins::invite(transaction_.sql, id);
}

void Administration::set_roles(const std::string& id, const std::vector<std::string>& roles) const {
  people::User user = get(id);
  user.given_roles = roles;
  people::users::save(transaction_, user);
  ledger_.note(transaction_, admin_, "set_roles", json::object({{"user", id}, {"roles", roles}}));
}

void Administration::set_disabled(const std::string& id, bool disabled) const {
  if (disabled && id == admin_)
    throw Refusal(Refusal::Kind::invalid, "You cannot disable yourself.");
  people::User user = get(id);
  user.disabled = disabled;
  people::users::save(transaction_, user);
  ledger_.note(transaction_, admin_, disabled ? "disable_user" : "enable_user",
               json::object({{"user", id}}));
}

void Administration::sign_out(const std::string& id) const {
  people::sign_ins::end_all(transaction_, get(id).id);
  ledger_.note(transaction_, admin_, "sign_out_user", json::object({{"user", id}}));
}

json::Raw describe_users(store::Sql& sql, const Rules& rules) {
  const auto describe = [&](const people::User& user) {
    return json::object({{"id", user.id},
                         {"name", user.name},
                         {"email", user.email},
                         {"roles", json::array_of(rules.roles_of(user), std::identity())},
                         {"givenRoles", user.given_roles},
                         {"groups", user.groups},
                         {"viaProvider", user.issuer.has_value()},
                         {"disabled", user.disabled},
                         {"lastSignIn", user.last_sign_in},
                         {"signIns", people::sign_ins::of_user(sql, user.id).size()}});
  };
  return json::object({{"users", json::array_of(people::users::all(sql), describe)}});
}

}  // namespace vitrine::gate
