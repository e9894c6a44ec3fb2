#pragma once

#include "chat/conversations.hpp"
#include "chat/relative_date.hpp"

namespace vitrine::chat {

// A read with its conditions and layout, under a name.
struct SavedView {
  // The arguments with the relative dates worked out.
  json::Raw arguments_on(Day today) const;

  // Those of its relative dates that give today what `changed` has. One set by hand is no longer
  // relative.
  json::Raw relative_in(const json::Raw& changed, Day today) const;

  std::string id;
  std::string name;
  std::string server;
  std::string tool;
  json::Raw arguments;
  json::Raw relative;  // A relative date by argument, or null.
  json::Raw layout;    // The screen's own business.
  base::Timestamp updated_at = 0;
};

// Each task throws gate::Refusal, also for a view that is not the user's.
class SavedViews {
 public:
  SavedViews(async::Workers& workers, store::Database& database, gate::Catalogue& catalogue,
             Conversations& conversations)
      : workers_(workers),
        database_(database),
        catalogue_(catalogue),
        conversations_(conversations) {}

  // The notifier's topic for changes to a user's list.
  static std::string topic(const std::string& user) { return "saved views of " + user; }

  struct Saved {
    std::string id;
    std::string name;
    bool replaced = false;
  };
  // It replaces that tool's view of the same name, and keeps its id.
  Task<Saved> save(const std::string& user, const gate::Tool& tool, SavedView view);

  // Gives it other conditions for good.
  Task<> mend(const std::string& user, const std::string& id, const json::Raw& arguments,
              Day today);

  // By name.
  Task<std::vector<SavedView>> list(const std::string& user);
  Task<SavedView> get(const std::string& user, const std::string& id);
  Task<> remove(const std::string& user, const std::string& id);

  // Why the view cannot run with these arguments as its tool now stands, if it cannot.
  Task<std::optional<gate::Refusal>> misfit(const SavedView& view, const json::Raw& arguments);

  struct Run {
    std::string conversation;
    Day today;
    // For this run alone, in place of the saved ones.
    std::optional<std::string> arguments;
  };
  // Makes a card, whose view state has the layout and the relative dates.
  Task<gate::Call> run(const std::string& user, const std::string& id, const Run& run);

 private:
  Task<std::shared_ptr<const gate::Tool>> tool_of(const SavedView& view);

  async::Workers& workers_;
  store::Database& database_;
  gate::Catalogue& catalogue_;
  Conversations& conversations_;
};

}  // namespace vitrine::chat
