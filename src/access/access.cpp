#include "access/access.hpp"

#include "base/text.hpp"
#include "reasons/codes.hpp"
#include "reasons/refusal.hpp"

namespace vitrine::access {
namespace {

template <class T>
std::vector<const T*> open_to(const config::Roles& roles, const std::vector<T>& all) {
  std::vector<const T*> open;
  for (const T& one : all) {
    if (config::fits_any(one.roles, roles)) open.push_back(&one);
  }
  return open;
}

template <class T>
const T* named(const std::vector<const T*>& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &T::name);
  return found == all.end() ? nullptr : *found;
}

Ruling denial(Reason reason) {
  return {config::Action::deny, std::move(reason)};
}

Ruling ruling_of(const config::Rule& rule) {
  if (rule.number == 0) return {rule.action, reasons::by_permissions(rule.source)};
  Reason reason = reasons::by_rule(rule.number, rule.source, base::name_of(rule.action));
  if (rule.approvers) reason = reason + reasons::needs_second_person(rule.approvers->role);
  return {rule.action, reason, rule.approvers};
}

// No rule at all lies between `allow` and `ask`.
int strictness_of(const Ruling& ruling) {
  return ruling.action ? 2 * static_cast<int>(*ruling.action) : 1;
}

}  // namespace

config::Roles roles_of(const User& user, const config::Rules& rules) {
  config::Roles roles(user.given_roles.begin(), user.given_roles.end());
  if (user.id == owner) roles.emplace(config::admin_role);
  if (!user.issuer || (rules.issuers && std::ranges::count(*rules.issuers, *user.issuer) == 0))
    return roles;
  const config::Roles in_groups(user.groups.begin(), user.groups.end());
  for (const auto& [role, giving] : rules.groups) {
    if (config::fits_any(giving, in_groups)) roles.insert(role);
  }
  return roles;
}

Person Person::of(const std::string& id, const std::optional<User>& user,
                  std::shared_ptr<const config::Rules> rules) {
  Person person{.rules = std::move(rules), .id = id};
  if (!user) {
    person.barred = reasons::unknown_user();
  } else if (user->disabled) {
    person.barred = reasons::user_disabled(id);
  } else {
    person.roles = roles_of(*user, *person.rules);
    if (user->issuer) person.vouched_at = user->groups_at;
    // A provider may sign in the whole world.
    if (user->issuer && person.roles.empty()) person.barred = reasons::no_role();
  }
  return person;
}

std::vector<const config::Profile*> Person::profiles() const {
  return open_to(roles, rules->profiles);
}

std::vector<const config::System*> Person::systems() const {
  return open_to(roles, rules->systems);
}

Place Person::choose(Place wanted) const {
  const auto fill = [](std::string& name, const auto& open) {
    if (name.empty() && !open.empty()) name = open.front()->name;
  };
  fill(wanted.profile, profiles());
  fill(wanted.system, systems());
  return wanted;
}

Access::Access(Person person, Place place)
    : person_(std::make_shared<const Person>(std::move(person))), place_(std::move(place)) {
  const auto profiles = person_->profiles();
  const auto systems = person_->systems();
  const config::Profile* profile = named(profiles, place_.profile);
  const config::System* system = named(systems, place_.system);
  if (!person_->barred.empty()) {
    barred_ = person_->barred;
  } else if (!profile) {
    barred_ = !place_.profile.empty()
                  ? reasons::profile_closed(base::abbreviate(place_.profile, 100))
                  : (profiles.empty() ? reasons::no_profile : reasons::before_profiles)();
  } else if (!system) {
    barred_ = !place_.system.empty()
                  ? reasons::system_closed(base::abbreviate(place_.system, 100))
                  : (systems.empty() ? reasons::no_system : reasons::before_systems)();
  } else {
    profile_ = profile;
    system_ = system;
  }
}

const Access& Access::required() const {
  if (!barred_.empty()) throw Refusal(barred_);
  return *this;
}

bool Access::holds_for_server(const config::Conditions& when, std::string_view server) const {
  return config::fits_any(when.roles, person_->roles) &&
         config::fits(when.systems, place_.system) && config::fits(when.servers, server);
}

bool Access::holds(const config::Conditions& when, std::string_view server, const ToolFacts& tool,
                   config::Effect effect) const {
  const bool changed = tool.definition_pin != PinState::approved;
  return holds_for_server(when, server) && config::fits(when.tools, tool.name) &&
         config::fits(when.effects, base::name_of(effect)) &&
         when.changed.value_or(changed) == changed;
}

bool Access::sees(std::string_view server) const {
  if (!barred_.empty() || !profile_->has_server(server)) return false;
  for (const config::Rule& rule : person_->rules->policy) {
    if (!holds_for_server(rule.when, server)) continue;
    if (rule.action != config::Action::deny) return true;
    if (rule.when.is_about_whole_servers()) return false;
  }
  return true;
}

Ruling Access::on_server(std::string_view server) const {
  if (!barred_.empty()) return denial(barred_);
  if (!profile_->has_server(server))
    return denial(reasons::server_not_in_profile(server, place_.profile));
  for (const config::Rule& rule : person_->rules->policy) {
    if (rule.when.is_about_whole_servers() && holds_for_server(rule.when, server))
      return ruling_of(rule);
  }
  return {};
}

Ruling Access::on_tool(std::string_view server, const ToolFacts& tool) const {
  if (!barred_.empty()) return denial(barred_);
  if (!profile_->has_tool(server, tool.name))
    return denial(reasons::tool_not_in_profile(tool.name, place_.profile));
  if (system_->read_only && tool.effect != config::Effect::read) {
    return denial(reasons::system_read_only(place_.system, tool.name));
  }
  if (tool.is_held_back) {
    return denial(reasons::held_back(tool.name));
  }
  const auto as = [&](config::Effect effect) {
    for (const config::Rule& rule : person_->rules->policy) {
      if (holds(rule.when, server, tool, effect)) return ruling_of(rule);
    }
    return Ruling();
  };
  const auto with = [&](config::Effect effect) {
    if (effect != config::Effect::unmarked) return as(effect);
    // It may be either, so it escapes no rule about one of them.
    return std::ranges::max(as(config::Effect::destructive), as(config::Effect::write), {},
                            strictness_of);
  };
  Ruling ruling = with(tool.effect);
  if (!tool.effect_without_mark || ruling.denies()) return ruling;
  // One admin can make a mark, so it must not stand in for a second person.
  Ruling unmarked = with(*tool.effect_without_mark);
  if (!unmarked.approvers || unmarked.reason == ruling.reason) return ruling;
  unmarked.reason = unmarked.reason + reasons::mark_lifts_no_approval();
  return unmarked;
}

bool Access::admits(std::string_view server, const ToolFacts& tool) const {
  return !on_tool(server, tool).denies();
}

std::vector<config::RateRule> Access::rates_for(std::string_view server,
                                                const ToolFacts& tool) const {
  std::vector<config::RateRule> found = person_->rules->rates;
  std::erase_if(found, [&](const config::RateRule& rate) {
    const bool may_be_write = tool.effect == config::Effect::unmarked &&
                              holds(rate.when, server, tool, config::Effect::write);
    return !may_be_write && !holds(rate.when, server, tool, config::counted_as(tool.effect));
  });
  return found;
}

}  // namespace vitrine::access
