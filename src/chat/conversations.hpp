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

// What was said to a conversation, beside its calls.
struct Message {
  std::string id;
  std::int64_t revision = 0;
  gate::Origin origin = gate::Origin::app;
  std::optional<std::string> card;  // The one whose app sent it.
  std::string content;              // A JSON list of content blocks.
  base::Timestamp created_at = 0;
};

// A conversation's calls and messages as of one revision.
struct Transcript {
  Conversation conversation;
  std::int64_t revision = 0;
  std::vector<gate::Call> calls;
  std::vector<Message> messages;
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
  // Every call that changed after that revision, and every later message.
  Task<Transcript> read_after(const std::string& user, const std::string& id,
                              std::int64_t revision);

  // Runs a tool that the user picked and filled in themselves.
  Task<gate::Call> launch(const std::string& user, const std::string& id,
                          gate::Gate::Request request);

  // Runs a read for one of the user's forms, with no card, and returns its result.
  Task<json::Raw> look_up(const std::string& user, const std::string& id,
                          gate::Gate::Request request, std::stop_token stop);

  // Keeps an app's `ui/message`: one content block or a list of them.
  Task<> say(const gate::View& view, const json::Raw& content);

 private:
  store::Database& database_;
  gate::Gate& gate_;
};

}  // namespace vitrine::chat
