#pragma once

#include "chat/saved_views.hpp"
#include "chat/workshop.hpp"
#include "cli/config/config.hpp"
#include "cli/serve.hpp"
#include "cli/store_location.hpp"

namespace vitrine::cli {

// Reads the config file, if there is one, logs its warnings, and adds the servers of the flags.
Config config_for(const ServeOptions& options, const net::Environment& environment);

// What `serve` and `gateway` share: the store, the servers and the gate.
struct Core {
  Core(async::Loop& loop, const StoreLocation& location, const Config& config);

  // Puts its servers and rules in force.
  void configure(const Config& config);

  // Finishes the calls in flight, and ends the servers.
  Task<> stop();

  async::Workers workers;
  store::Database database;
  people::SecretKey key;
  gate::Ledger ledger;
  gate::Authority authority;
  gate::Catalogue catalogue;
  gate::Gate gate;
  chat::Conversations conversations;
  chat::SavedViews saved_views;
  chat::Workshop workshop;
};

}  // namespace vitrine::cli
