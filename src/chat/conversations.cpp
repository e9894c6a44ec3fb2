#include "chat/conversations.hpp"

#include <fmt/core.h>

#include "base/crypto.hpp"
#include "gate/call_rows.hpp"
#include "gate/views/app_data.hpp"
#include "json/write.hpp"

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

std::vector<Message> messages_after(store::Sql& sql, const std::string& id, std::int64_t revision) {
  return sql.all(
      "SELECT id, revision, origin, card_id, content, created_at FROM messages "
      "WHERE conversation_id = ? AND revision > ? ORDER BY revision",
      {id, revision}, [](store::Row& row) {
        return Message{
            row.text(),       row.integer(), base::from_name<gate::Origin>(row.text()).value(),
            row.maybe_text(), row.text(),    row.integer()};
      });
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
                      gate::call_rows::cards_and_open_calls(sql, id), messages_after(sql, id, 0)};
  });
}

Task<Transcript> Conversations::read_after(const std::string& user, const std::string& id,
                                           std::int64_t revision) {
  co_return co_await database_.read([&](store::Sql& sql) {
    return Transcript{get_own(sql, user, id), store::current_revision(sql, id),
                      gate::call_rows::changed_after(sql, id, revision),
                      messages_after(sql, id, revision)};
  });
}

Task<gate::Call> Conversations::launch(const std::string& user, const std::string& id,
                                       gate::Gate::Request request) {
  co_await get(user, id);
  request.on_admission = [&, also = request.on_admission](store::Transaction& transaction,
                                                          const gate::Call& call) {
    transaction.sql.run(
        "UPDATE conversations SET title = COALESCE(title, ?), updated_at = ? WHERE id = ?",
        {call.title.empty() ? call.tool : call.title, call.created_at, id});
    transaction.announce(list_topic(user));
    if (also) also(transaction, call);
  };
  co_return co_await gate_.submit({.user = user, .conversation = id}, request);
}

Task<json::Raw> Conversations::look_up(const std::string& user, const std::string& id,
                                       gate::Gate::Request request, std::stop_token stop) {
  co_await get(user, id);
  request.purpose = gate::Purpose::lookup;
  gate::Call call = co_await gate_.submit({.user = user, .conversation = id}, request);
  call = co_await gate_.ended(call, stop);
  if (!call.has_result()) {
    throw gate::Refusal(gate::Refusal::Kind::unavailable, call.message);
  }
  co_return co_await database_.read(
      [&](store::Sql& sql) { return gate::call_rows::result(sql, call.id); });
}

Task<> Conversations::say(const gate::View& view, const json::Raw& content) {
  constexpr std::int64_t most = gate::view_limits::chat_messages_per_minute;
  const json::Raw blocks = content.is_object() ? json::array({content}) : content;
  co_await database_.write([&](store::Transaction& transaction) {
    gate::app_data::check_content(blocks);
    store::Row recent =
        transaction.sql
            .run(
                "SELECT COUNT(*) FROM messages WHERE conversation_id = ? AND card_id = ? AND "
                "created_at > ?",
                {view.conversation, view.card, base::from_now(-std::chrono::minutes(1))})
            .front();
    if (recent.integer() >= most) {
      throw gate::Refusal(gate::Refusal::Kind::too_many,
                          fmt::format("An app may send {} chat messages a minute.", most));
    }
    transaction.sql.run(
        "INSERT INTO messages VALUES (?, ?, ?, ?, ?, ?, ?)",
        {base::random_id(), view.conversation, transaction.next_revision(view.conversation),
         base::name_of(gate::Origin::app), view.card, blocks.text(), base::now()});
  });
}

}  // namespace vitrine::chat
