#pragma once

#include <memory>
#include <string>
#include <vector>

#include "auth/failure.hpp"
#include "auth/flow.hpp"
#include "auth/vault.hpp"
#include "json/raw.hpp"
#include "mcp/client/credentials.hpp"

namespace vitrine::auth {

class Keeper;

// All of these may be empty.
struct ClientSettings {
  // A client that was registered ahead.
  std::string client_id;
  std::string client_secret;
  // Asked for instead of all that the server lists. What a challenge names is added.
  std::vector<std::string> scopes;
  // Where client_metadata() is published. It is used only if it is https.
  std::string metadata_url;
  // The only authorization server to accept, which may then be on a private network. Without it,
  // `client_id` stays with the first one that it was used at.
  std::string issuer;
};

// One user's OAuth sign-in to one MCP server. All its state is in the vault, so it is cheap to make
// another, in any process. Tokens serve only the URL that they were got for. Its tasks must not
// outlive it, and throw Failure.
class Authorizer final : public mcp::Credentials {
 public:
  Authorizer(async::Loop& loop, std::string server_url, ClientSettings settings,
             std::shared_ptr<Vault> vault);

  // Finds the authorization server and gets a client id. After a challenge for more scope, this
  // asks for the old scopes and the new.
  Task<Started> begin(std::string redirect_uri);

  // Checks `state` and `iss`, exchanges the code and stores the tokens.
  Task<> finish(std::string pending, Query callback);

  // Whether there is a token that is in date or can be refreshed. It asks only the vault.
  Task<bool> is_connected();

  // Forgets the tokens, and revokes them if the authorization server offers that and answers.
  Task<> disconnect();

  Task<std::string> token(std::stop_token stop) override;
  Task<bool> on_challenge(mcp::Challenge challenge, std::string refused, bool last_try,
                          std::stop_token stop) override;

 private:
  std::shared_ptr<Keeper> keeper_;
};

// Our Client ID Metadata Document, to be served to anyone at `metadata_url`.
json::Raw client_metadata(const std::string& metadata_url, const std::string& redirect_uri);

}  // namespace vitrine::auth
