#pragma once

#include <optional>
#include <string>

#include "async/loop.hpp"

namespace vitrine::auth {

enum class Scope {
  user,    // This user on this server: tokens, and the last challenge.
  server,  // All users of this server: client registrations.
};

// Secrets that outlive the process, by name. Names are short ASCII and are not secret.
class Vault {
 public:
  virtual ~Vault() = default;

  // Asked before each request to the server, and must see what other processes have stored.
  virtual Task<std::optional<std::string>> get(Scope scope, std::string name) = 0;

  // Stores `value` only if what is stored is `expected`, atomically across processes, and says
  // whether it did. In both, nothing means that there is no entry.
  virtual Task<bool> swap(Scope scope, std::string name, std::optional<std::string> expected,
                          std::optional<std::string> value) = 0;
};

}  // namespace vitrine::auth
