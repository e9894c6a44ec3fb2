#include "chat/conversations.hpp"

#include "base/crypto.hpp"
#include "base/log.hpp"
#include "gate/call_rows.hpp"
#include "gate/refusal.hpp"

namespace vitrine::chat {
namespace {

Conversation read_row(store::Row& row) {
  return {row.text(), row.text(), row.integer()};
}

Conversation get_own(store::Sql& sql, const std::string& user, const std::string& id) {
  auto found =
      sql.first("SELECT id, title, updated_at FROM conversations WHERE id = ? AND user_id = ?",
                {id, user}, read_row);
  if (!found) throw gate::Refusal(gate::Refusal::Kind::not_found, "There is no such conversation.");
  return std::move(*found);
}

}  // namespace

Task<Conversation> Conversations::create(const std::string& user) {
  Conversation made{.id = base::random_id(), .updated_at = base::now()};
  co_await database_.write([&](store::Transaction& transaction) {
    transaction.sql.run("INSERT INTO conversations VALUES (?, ?, NULL, ?, ?)",
                        {made.id, user, made.updated_at, made.updated_at});
  });
  co_return made;
}

Task<Conversation> Conversations::get(const std::string& user, const std::string& id) {
  co_return co_await database_.read([&](store::Sql& sql) { return get_own(sql, user, id); });
}

Task<std::vector<Conversation>> Conversations::list(const std::string& user) {
  co_return co_await database_.read([&](store::Sql& sql) {
    return sql.all(
        "SELECT id, title, updated_at FROM conversations WHERE user_id = ? AND title IS NOT NULL "
        "ORDER BY updated_at DESC",
        {user}, read_row);
  });
}

Task<Transcript> Conversations::read(const std::string& user, const std::string& id) {
  co_return co_await database_.read([&](store::Sql& sql) {
    return Transcript{get_own(sql, user, id), store::current_revision(sql, id),
                      gate::call_rows::cards_and_open_calls(sql, id)};
  });
}

Task<Transcript> Conversations::read_after(const std::string& user, const std::string& id,
                                           std::int64_t revision) {
  co_return co_await database_.read([&](store::Sql& sql) {
    Transcript changes{get_own(sql, user, id), store::current_revision(sql, id),
                       gate::call_rows::changed_after(sql, id, revision)};
    // A reader that is cut off half way can then go on from the last call that it got.
    std::ranges::sort(changes.calls, {}, &gate::Call::revision);
    return changes;
  });
}

Task<gate::Call> Conversations::launch(const std::string& user, const std::string& id,
                                       const std::string& server, const std::string& tool,
                                       const std::string& arguments) {
  co_await get(user, id);
  const gate::Caller caller{.user = user, .conversation = id, .origin = gate::Origin::person};
  const gate::Call call = co_await gate_.submit(caller, server, tool, arguments);
  try {
    co_await database_.write([&](store::Transaction& transaction) {
      transaction.sql.run(
          "UPDATE conversations SET title = COALESCE(title, ?), updated_at = ? WHERE id = ?",
          {call.title.empty() ? call.tool : call.title, call.created_at, id});
      transaction.announce(list_topic(user));
    });
  } catch (const store::StoreError& error) {
    // The call is under way, so the user must not be told that it failed.
    log::error("Cannot update a conversation: {}", error.what());
  }
  co_return call;
}

}  // namespace vitrine::chat
