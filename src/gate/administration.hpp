#pragma once

#include "gate/ledger.hpp"
#include "gate/rules/rules.hpp"

namespace vitrine::gate {

// What an admin does to users, on the page or the command line. Each act is audited, and throws
// Refusal.
class Administration {
 public:
  Administration(store::Transaction& transaction, const Ledger& ledger, std::string_view admin)
      : transaction_(transaction), ledger_(ledger), admin_(admin) {}

  // Makes the user if they are new. Returns the token of a one-time link.
  std::string invite(const std::string& id,
                     const std::optional<std::vector<std::string>>& roles) const;

  void set_roles(const std::string& id, const std::vector<std::string>& roles) const;
  void set_disabled(const std::string& id, bool disabled) const;
  // Ends their sign-ins, API tokens and links.
  void sign_out(const std::string& id) const;

 private:
  people::User get(const std::string& id) const;

  store::Transaction& transaction_;
  const Ledger& ledger_;
  std::string admin_;
};

// Each user with their roles and the count of their sign-ins, as the Admin page and `vitrine user
// list` show them.
json::Raw describe_users(store::Sql& sql, const Rules& rules);

}  // namespace vitrine::gate
