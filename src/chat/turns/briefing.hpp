#pragma once

#include <string>
#include <utility>
#include <vector>

#include "store/sql.hpp"

namespace vitrine::chat {

// What has happened on the screens that the model has not been told of: the results of cards that
// the user ran, and the context that views have reported. What it was told with a reply that has
// since been superseded counts as untold, so a retry knows of a write that has already run.
struct Briefing {
  static Briefing read(store::Sql& sql, const std::string& conversation);

  void mark_told(store::Sql& sql, const std::string& reply) const;

  std::string text;                                           // Empty if there is nothing to tell.
  std::vector<std::string> results;                           // The ids of their cards.
  std::vector<std::pair<std::string, std::string>> contexts;  // Each card, and its context.
};

}  // namespace vitrine::chat
