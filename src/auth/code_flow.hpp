#pragma once

#include <string>

#include "auth/client.hpp"
#include "auth/flow.hpp"
#include "json/raw.hpp"

// The authorization code flow with PKCE, which both kinds of sign-in use.
namespace vitrine::auth {

// `notes` come back from CodeFlow::notes().
Started start_code_flow(const Issuer& issuer, const std::string& client_id,
                        const std::string& redirect_uri, Form parameters, const json::Raw& notes);

// A flow whose browser has come back.
class CodeFlow {
 public:
  // Throws Failure unless the callback has this flow's state and comes from its issuer.
  CodeFlow(std::string_view pending, Query callback);

  const json::Value& notes() const { return pending_["notes"]; }

  // Throws Refusal also if the callback brought an error.
  Task<Tokens> redeem(async::Loop& loop, const Client& client, Form parameters) const;

 private:
  std::string answered(std::string_view name) const;

  json::Value pending_;
  Query callback_;
};

}  // namespace vitrine::auth
