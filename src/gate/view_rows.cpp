#include "gate/view_rows.hpp"

#include <functional>

#include "gate/refusal.hpp"

namespace vitrine::gate::view_rows {

void insert(store::Sql& sql, const View& view, const apps::Template& app) {
  sql.run("INSERT INTO templates (hash, ui, html) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
          {view.template_hash, app.ui.text(), app.html});
  sql.run("INSERT INTO views VALUES (?, ?, ?, ?, ?, ?, ?)",
          {view.id, view.user, view.conversation, view.card, view.server, view.template_hash,
           base::now()});
}

void remove(store::Sql& sql, const std::string& id) {
  sql.run("DELETE FROM views WHERE id = ?", {id});
}

std::optional<View> find(store::Sql& sql, const std::string& id) {
  return sql.first(
      "SELECT user_id, conversation_id, card_id, server, template_hash FROM views WHERE id = ?",
      {id}, [&](store::Row& row) {
        return View{id, row.text(), row.text(), row.text(), row.text(), row.text()};
      });
}

View get_own(store::Sql& sql, const std::string& user, const std::string& id) {
  std::optional<View> view = find(sql, id);
  if (!view || view->user != user) throw Refusal(Refusal::Kind::not_found, "This view is closed.");
  return std::move(*view);
}

std::vector<std::string> opened_before(store::Sql& sql, base::Timestamp time) {
  return sql.all("SELECT id FROM views WHERE created_at < ?", {time},
                 std::mem_fn(&store::Row::text));
}

apps::Template stored_template(store::Sql& sql, const std::string& hash) {
  return {sql.run("SELECT html FROM templates WHERE hash = ?", {hash}).at(0).text(),
          stored_ui(sql, hash)};
}

json::Raw stored_ui(store::Sql& sql, const std::string& hash) {
  return json::Raw::parse(sql.run("SELECT ui FROM templates WHERE hash = ?", {hash}).at(0).text());
}

}  // namespace vitrine::gate::view_rows
