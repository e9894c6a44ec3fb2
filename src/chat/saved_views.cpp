#include "chat/saved_views.hpp"

#include <fmt/core.h>

#include "base/crypto.hpp"
#include "base/text.hpp"
#include "gate/policy.hpp"
#include "gate/views/app_data.hpp"
#include "json/write.hpp"

namespace vitrine::chat {
namespace {

using gate::Refusal;

constexpr std::int64_t max_views = 1000;
constexpr std::size_t max_view_bytes = 256'000;
constexpr std::size_t max_relative_dates = 50;

SavedView read_row(store::Row& row) {
  return {row.text(),
          row.text(),
          row.text(),
          row.text(),
          json::Raw::parse(row.text()),
          json::Raw::parse(row.text()),
          json::Raw::parse(row.text()),
          row.integer()};
}

// One click runs a view, and a click is no approval of a write.
void require_read(std::string_view tool, gate::Effect effect) {
  if (effect == gate::Effect::read) return;
  throw Refusal(Refusal::Kind::forbidden,
                fmt::format("The tool {} may change data, and a saved view only reads.", tool));
}

void check_fit(const gate::Tool& tool, const json::Raw& arguments) {
  require_read(tool.name, tool.effect);
  if (!gate::policy::is_visible(tool, gate::Origin::person)) {
    throw Refusal(Refusal::Kind::forbidden,
                  fmt::format("The tool {} is for apps only.", tool.name));
  }
  gate::policy::check_arguments(tool.input, arguments.text());
}

void check_new(const SavedView& view, const gate::Tool& tool) {
  const auto refuse = [](const std::string& cause) {
    throw Refusal(Refusal::Kind::invalid, cause);
  };
  if (view.name.empty()) refuse("A view needs a name.");
  if (base::escape_controls(view.name) != view.name) refuse("A view's name must be one line.");
  if (view.arguments.text().size() + view.layout.text().size() > max_view_bytes) {
    refuse(fmt::format("A saved view may have {} KB.", max_view_bytes / 1000));
  }
  const auto dates = view.relative.members();
  if (dates.size() > max_relative_dates) {
    refuse(fmt::format("A saved view may have {} relative dates.", max_relative_dates));
  }
  const Day today(std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
  for (const auto& [argument, date] : dates) {
    if (resolve_date(date.value().string(), today)) continue;
    refuse(
        fmt::format("{}: expected a relative date, such as today-7d or startOfMonth.", argument));
  }
  if (!view.arguments.is_object()) refuse("argumentsJson must hold a JSON object.");
  check_fit(tool, view.arguments_on(today));
}

}  // namespace

json::Raw SavedView::arguments_on(Day today) const {
  json::Raw resolved = arguments;
  for (const auto& [argument, date] : relative.members()) {
    const Day day = resolve_date(date.value().string(), today).value_or(today);
    resolved =
        resolved.with(argument, json::to_raw(write_day(day, arguments[argument].value().string())));
  }
  return resolved;
}

json::Raw SavedView::relative_in(const json::Raw& changed, Day today) const {
  const json::Raw resolved = arguments_on(today);
  json::ObjectWriter kept;
  for (const auto& [argument, date] : relative.members()) {
    if (changed[argument].text() == resolved[argument].text()) kept.add(argument, date);
  }
  return kept.finish();
}

Task<std::shared_ptr<const gate::Tool>> SavedViews::tool_of(const SavedView& view) {
  gate::Upstream& server = catalogue_.get(view.server);
  co_await server.ready();
  if (auto tool = server.tools().find(view.tool)) co_return tool;
  throw Refusal(Refusal::Kind::not_found,
                fmt::format("The server {} no longer has the tool {}.", view.server, view.tool));
}

Task<SavedViews::Saved> SavedViews::save(const std::string& user, const gate::Tool& tool,
                                         SavedView view) {
  view.name = std::string(base::trim(view.name));
  co_await workers_.run([&] { check_new(view, tool); });
  co_return co_await database_.write([&](store::Transaction& transaction) {
    store::Sql& sql = transaction.sql;
    const auto earlier = sql.first(
        "DELETE FROM saved_views WHERE user_id = ? AND server = ? AND tool = ? AND name = ? "
        "RETURNING id",
        {user, view.server, view.tool, view.name}, [](store::Row& row) { return row.text(); });
    if (sql.run("SELECT COUNT(*) FROM saved_views WHERE user_id = ?", {user}).front().integer() >=
        max_views) {
      throw Refusal(Refusal::Kind::too_many,
                    fmt::format("You have {} saved views. Delete one first.", max_views));
    }
    Saved saved{earlier.value_or(base::random_id()), view.name, earlier.has_value()};
    sql.run("INSERT INTO saved_views VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            {saved.id, user, view.name, view.server, view.tool, view.arguments.text(),
             view.relative.text(), view.layout.text(), base::now()});
    transaction.announce(topic(user));
    return saved;
  });
}

Task<> SavedViews::mend(const std::string& user, const std::string& id, const json::Raw& arguments,
                        Day today) {
  SavedView view = co_await get(user, id);
  const auto tool = co_await tool_of(view);
  view.relative = view.relative_in(arguments, today);
  view.arguments = arguments;
  co_await save(user, *tool, view);
}

Task<std::vector<SavedView>> SavedViews::list(const std::string& user) {
  co_return co_await database_.read([&](store::Sql& sql) {
    return sql.all(
        "SELECT id, name, server, tool, arguments, relative_dates, layout, updated_at "
        "FROM saved_views WHERE user_id = ? ORDER BY LOWER(name), server, tool",
        {user}, read_row);
  });
}

Task<SavedView> SavedViews::get(const std::string& user, const std::string& id) {
  auto found = co_await database_.read([&](store::Sql& sql) {
    return sql.first(
        "SELECT id, name, server, tool, arguments, relative_dates, layout, updated_at "
        "FROM saved_views WHERE id = ? AND user_id = ?",
        {id, user}, read_row);
  });
  if (!found) throw Refusal(Refusal::Kind::not_found, "There is no such saved view.");
  co_return std::move(*found);
}

Task<> SavedViews::remove(const std::string& user, const std::string& id) {
  co_await get(user, id);
  co_await database_.write([&](store::Transaction& transaction) {
    transaction.sql.run("DELETE FROM saved_views WHERE id = ?", {id});
    transaction.announce(topic(user));
  });
}

Task<std::optional<Refusal>> SavedViews::misfit(const SavedView& view, const json::Raw& arguments) {
  try {
    const auto tool = co_await tool_of(view);
    co_await workers_.run([&] { check_fit(*tool, arguments); });
    co_return std::nullopt;
  } catch (const Refusal& refusal) {
    co_return refusal;
  }
}

Task<gate::Call> SavedViews::run(const std::string& user, const std::string& id, const Run& run) {
  const SavedView view = co_await get(user, id);
  const auto prepare_card = [&](store::Transaction& transaction, const gate::Call& call) {
    require_read(call.tool, call.effect);
    json::ObjectWriter state;
    state.add("relative", view.relative_in(call.arguments, run.today));
    if (view.layout.is_object()) state.add("layout", view.layout);
    gate::app_data::save_state(transaction.sql, call.id, state.finish());
  };
  co_return co_await conversations_.launch(
      user, run.conversation,
      {.server = view.server,
       .tool = view.tool,
       .arguments = run.arguments.value_or(std::string(view.arguments_on(run.today).text())),
       .title = view.name,
       .on_admission = prepare_card});
}

}  // namespace vitrine::chat
