#include "host/sign_ins.hpp"

#include "base/crypto.hpp"
#include "base/text.hpp"
#include "base/time.hpp"

namespace vitrine::host {

Task<std::optional<SignIn>> SignIns::start(const std::string& token) {
  if (!base::same_secret(token, token_)) co_return std::nullopt;
  SignIn made{base::random_id(), base::random_id()};
  co_await database_.write([&](store::Transaction& transaction) {
    transaction.sql.run("DELETE FROM sign_ins WHERE expires_at <= ?", {base::now()});
    transaction.sql.run("INSERT INTO sign_ins VALUES (?, ?, ?, ?)",
                        {base::sha256_hex(made.cookie), base::sha256_hex(made.secret), owner,
                         base::from_now(lifetime)});
  });
  co_return made;
}

Task<std::optional<std::string>> SignIns::user_of(const SignIn& sign_in) {
  co_return co_await database_.read([&](store::Sql& sql) {
    return sql.first(
        "SELECT user_id FROM sign_ins WHERE id_hash = ? AND secret_hash = ? AND expires_at > ?",
        {base::sha256_hex(sign_in.cookie), base::sha256_hex(sign_in.secret), base::now()},
        std::mem_fn(&store::Row::text));
  });
}

std::optional<std::string> SignIns::user_of_bearer(std::string_view authorization) const {
  constexpr std::string_view scheme = "bearer ";
  if (base::lowercase(authorization.substr(0, scheme.size())) != scheme ||
      !base::same_secret(base::trim(authorization.substr(scheme.size())), token_)) {
    return std::nullopt;
  }
  return std::string(owner);
}

Task<> SignIns::end(const SignIn& sign_in) {
  co_await database_.write([&](store::Transaction& transaction) {
    transaction.sql.run("DELETE FROM sign_ins WHERE id_hash = ?",
                        {base::sha256_hex(sign_in.cookie)});
  });
}

}  // namespace vitrine::host
