#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "store/database.hpp"

namespace vitrine::host {

// A browser proves its sign-in with two parts. Cookies reach every port of a host, so the cookie
// alone is not enough; the secret stays in the host page's own storage and comes as a header.
struct SignIn {
  std::string cookie;
  std::string secret;
};

// Sign-ins are stored as hashes, and outlast a restart.
class SignIns {
 public:
  static constexpr std::chrono::seconds lifetime = std::chrono::days(30);

  // Whoever holds the token, or starts the gateway.
  static constexpr std::string_view owner = "owner";

  SignIns(store::Database& database, std::string token)
      : database_(database), token_(std::move(token)) {}

  // Nothing for a wrong token.
  Task<std::optional<SignIn>> start(const std::string& token);
  Task<std::optional<std::string>> user_of(const SignIn& sign_in);
  // Takes an Authorization header.
  std::optional<std::string> user_of_bearer(std::string_view authorization) const;
  Task<> end(const SignIn& sign_in);

 private:
  store::Database& database_;
  std::string token_;
};

}  // namespace vitrine::host
