#pragma once

#include <string>
#include <utility>
#include <vector>

#include "auth/discovery.hpp"
#include "auth/fetch.hpp"

// Requests that Vitrine makes as a client of an authorization server.
namespace vitrine::auth {

// A field with an empty value is left out.
using Form = std::vector<std::pair<std::string, std::string>>;

std::string encode_form(const Form& form);

struct Client {
  std::string id;
  std::string secret;           // Empty for a public client.
  bool secret_in_body = false;  // Or else in a Basic header.
};

bool wants_secret_in_body(const Issuer& issuer);

// The authorization server said no, in OAuth's own terms.
class Refusal : public Failure {
 public:
  // `description` is left out if it repeats one of `secrets`.
  Refusal(std::string_view url, const std::string& code, const std::string& description,
          const std::vector<std::string>& secrets = {});

  bool is_of_client() const { return is_of_client_; }

 private:
  bool is_of_client_;
};

Task<Answer> send_form(async::Loop& loop, const std::string& url, Zone zone, const Client& client,
                       Form form);

// Throws Refusal, or Unreachable for any other answer that is not a JSON object with a 2xx status.
Task<json::Value> post_form(async::Loop& loop, const std::string& url, Zone zone,
                            const Client& client, Form form);

struct Tokens {
  std::string access;
  std::string refresh;
  std::string id;
  std::optional<async::Duration> lifetime;
};

Task<Tokens> request_tokens(async::Loop& loop, const std::string& url, Zone zone,
                            const Client& client, Form form);

// Whether the text can go in an Authorization header.
bool is_sendable(std::string_view token);

}  // namespace vitrine::auth
