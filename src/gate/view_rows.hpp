#pragma once

#include <optional>
#include <vector>

#include "apps/template.hpp"
#include "gate/call.hpp"
#include "store/sql.hpp"

namespace vitrine::gate {

// One mount of an app. What an app may do follows from this, and from nothing that it says.
struct View {
  std::string id;
  std::string user;
  std::string conversation;
  std::string card;
  std::string server;
  std::string template_hash;
};

// Views and their templates in the store.
namespace view_rows {

void insert(store::Sql& sql, const View& view, const apps::Template& app);
void remove(store::Sql& sql, const std::string& id);

std::optional<View> find(store::Sql& sql, const std::string& id);
// Throws Refusal if that user has no such view open.
View get_own(store::Sql& sql, const std::string& user, const std::string& id);
std::vector<std::string> opened_before(store::Sql& sql, base::Timestamp time);

// The hash must be one that a view was stored with.
apps::Template stored_template(store::Sql& sql, const std::string& hash);
json::Raw stored_ui(store::Sql& sql, const std::string& hash);

}  // namespace view_rows
}  // namespace vitrine::gate
