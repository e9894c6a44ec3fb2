#pragma once

#include <memory>
#include <stop_token>

#include "auth/authorizer.hpp"
#include "auth/grant.hpp"
#include "auth/registrar.hpp"

namespace vitrine::auth {

// Keeps one user's grant for one server in the vault, and refreshes it. Every change is a
// compare-and-set, so any number of keepers in any number of processes may share a grant.
class Keeper : public std::enable_shared_from_this<Keeper> {
 public:
  struct Stored {
    std::optional<std::string> text;  // What to expect in a swap.
    Grant grant;                      // Empty if there is none for this server's URL.
  };

  Keeper(async::Loop& own_loop, std::string url, ClientSettings own_settings,
         std::shared_ptr<Vault> own_vault);

  Task<Stored> load() const;
  Task<bool> replace(const Stored& stored, const std::optional<Grant>& next) const;

  // The access token that follows this grant's, or empty if the user must sign in again. Only one
  // refresh is made, however many ask, and `stop` ends just the wait for it.
  Task<std::string> renew(const Grant& stale, std::stop_token stop);

  Client client_of(const Grant& grant) const;
  bool is_configured(const Client& client) const { return client.id == settings.client_id; }
  Registrar registrar() const { return {loop, settings, *vault}; }

  async::Loop& loop;
  const std::string server_url;
  const ClientSettings settings;
  const std::shared_ptr<Vault> vault;

 private:
  Task<> refresh_apart(Stored leased, std::stop_token stop);
  Task<> refresh(Stored leased) const;
  Task<> store_refreshed(const Grant& old, const Tokens& tokens) const;
};

}  // namespace vitrine::auth
