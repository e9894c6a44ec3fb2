#pragma once

#include "gate/ledger.hpp"
#include "people/secret_key.hpp"

namespace vitrine::gate {

// What the servers' connections work with. Each part outlives them.
struct Surroundings {
  async::Loop& loop;
  async::Workers& workers;
  store::Database& database;
  const Ledger& ledger;
  const people::SecretKey& key;
};

}  // namespace vitrine::gate
