#pragma once

#include "chat/dialogue.hpp"
#include "chat/saved_views.hpp"

namespace vitrine::host {

// What an admin is told of the config in force.
struct ConfigStatus {
  std::string error;  // Why its file was last refused. Empty if it is in force.
  bool strict_pins = false;
};

// What the web host is made of. Each part outlives it.
struct Services {
  async::Loop& loop;
  async::Workers& workers;
  store::Database& database;
  gate::Authority& authority;
  gate::Catalogue& catalogue;
  gate::Gate& gate;
  chat::Conversations& conversations;
  chat::Dialogue& dialogue;
  chat::SavedViews& saved_views;
  const people::SecretKey& key;
  const ConfigStatus& config;
};

}  // namespace vitrine::host
