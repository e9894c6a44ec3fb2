#pragma once

#include <string>
#include <vector>

#include "gate/gate.hpp"

namespace vitrine::chat {

struct Conversation {
  std::string id;
  std::string title;  // Empty until its first card.
  base::Timestamp updated_at = 0;
};

// A conversation's calls as of one revision.
struct Transcript {
  Conversation conversation;
  std::int64_t revision = 0;
  std::vector<gate::Call> calls;
};

// Each task throws gate::Refusal for a conversation that is not the user's.
class Conversations {
 public:
  Conversations(store::Database& database, gate::Gate& gate) : database_(database), gate_(gate) {}

  // The notifier's topic for changes to a user's list.
  static std::string list_topic(const std::string& user) { return "conversations of " + user; }

  Task<Conversation> create(const std::string& user);
  Task<Conversation> get(const std::string& user, const std::string& id);

  // Those that have a card, the last used first.
  Task<std::vector<Conversation>> list(const std::string& user);

  // Every card, and the open calls of apps.
  Task<Transcript> read(const std::string& user, const std::string& id);
  // Every call that changed after that revision, in the order of the changes.
  Task<Transcript> read_after(const std::string& user, const std::string& id,
                              std::int64_t revision);

  // Runs a tool that the user picked and filled in themselves.
  Task<gate::Call> launch(const std::string& user, const std::string& id, const std::string& server,
                          const std::string& tool, const std::string& arguments);

 private:
  store::Database& database_;
  gate::Gate& gate_;
};

}  // namespace vitrine::chat
