#pragma once

#include "chat/dialogue.hpp"
#include "chat/saved_views.hpp"

namespace vitrine::host {

// What the web host is made of. Each part outlives it.
struct Services {
  async::Loop& loop;
  async::Workers& workers;
  store::Database& database;
  gate::Catalogue& catalogue;
  gate::Gate& gate;
  chat::Conversations& conversations;
  chat::Dialogue& dialogue;
  chat::SavedViews& saved_views;
};

}  // namespace vitrine::host
