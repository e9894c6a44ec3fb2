#pragma once

#include "access/people/users.hpp"
#include "access/scope.hpp"
#include "access/tool_facts.hpp"
#include "config/rules.hpp"
#include "reasons/reason.hpp"

namespace vitrine::access {

config::Roles roles_of(const User& user, const config::Rules& rules);

// A user as the rules see them at one moment.
struct Person {
  // One who is not known is barred.
  static Person of(const std::string& id, const std::optional<User>& user,
                   std::shared_ptr<const config::Rules> rules);

  bool operator==(const Person&) const = default;
  bool is_admin() const { return roles.contains(config::admin_role); }

  std::vector<const config::Profile*> profiles() const;
  std::vector<const config::System*> systems() const;
  // Fills in what is left empty with the first that this person may use.
  Place choose(Place wanted) const;

  std::shared_ptr<const config::Rules> rules;
  std::string id;
  config::Roles roles;
  // When the provider last said who they are. Nothing for a user who has no provider.
  std::optional<base::Timestamp> vouched_at;
  Reason barred;  // Why this user may do nothing at all. Empty if they may.
};

// What the rules say of a call.
struct Ruling {
  bool denies() const { return action == config::Action::deny; }

  std::optional<config::Action> action;  // Nothing leaves it to the tool's effect.
  Reason reason;
  std::optional<config::Approvers> approvers;
};

// What one person may do in one profile and system. It is a value, which any thread may read.
class Access {
 public:
  Access(Person person, Place place);

  bool operator==(const Access& other) const {
    return (person_ == other.person_ || *person_ == *other.person_) && place_ == other.place_;
  }

  const Person& person() const { return *person_; }
  const std::string& user() const { return person_->id; }
  const Place& place() const { return place_; }
  std::string instructions() const { return profile_ ? profile_->instructions : ""; }

  // Why nothing can be used here. Empty unless that is so.
  const Reason& barred() const { return barred_; }
  // Throws that as a Refusal.
  const Access& required() const;

  // False if nothing of that server can be used.
  bool sees(std::string_view server) const;
  // For its resources and prompts, which only a rule about whole servers decides.
  Ruling on_server(std::string_view server) const;
  Ruling on_tool(std::string_view server, const ToolFacts& tool) const;
  bool admits(std::string_view server, const ToolFacts& tool) const;

  std::vector<config::RateRule> rates_for(std::string_view server, const ToolFacts& tool) const;

 private:
  bool holds_for_server(const config::Conditions& when, std::string_view server) const;
  bool holds(const config::Conditions& when, std::string_view server, const ToolFacts& tool,
             config::Effect effect) const;

  std::shared_ptr<const Person> person_;
  Place place_;
  const config::Profile* profile_ = nullptr;  // Both are in the person's rules. Null if barred.
  const config::System* system_ = nullptr;
  Reason barred_;
};

}  // namespace vitrine::access
