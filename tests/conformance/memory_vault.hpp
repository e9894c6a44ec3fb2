#pragma once

#include <map>

#include "auth/vault.hpp"

namespace vitrine::auth {

class MemoryVault final : public Vault {
 public:
  Task<std::optional<std::string>> get(Scope scope, std::string name) override {
    co_return entries[{scope, name}];
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): this is not std::swap.
  Task<bool> swap(Scope scope, std::string name, std::optional<std::string> expected,
                  std::optional<std::string> value) override {
    auto& entry = entries[{scope, name}];
    if (entry != expected) co_return false;
    entry = std::move(value);
    co_return true;
  }

  std::map<std::pair<Scope, std::string>, std::optional<std::string>> entries;
};

}  // namespace vitrine::auth
