#include "chat/conversations.hpp"

#include "gate/call_rows.hpp"

namespace vitrine::chat {

Transcript Transcript::read(store::Sql& sql, const std::string& user, const std::string& id) {
  return {conversation_rows::get_own(sql, user, id),
          store::current_revision(sql, id),
          gate::call_rows::cards_and_open_calls(sql, id),
          message_rows::live(sql, id),
          turn_rows::live(sql, id),
          gate::question_rows::open_in(sql, id)};
}

Transcript Transcript::read_after(store::Sql& sql, const std::string& user, const std::string& id,
                                  std::int64_t revision) {
  return {conversation_rows::get_own(sql, user, id),
          store::current_revision(sql, id),
          gate::call_rows::changed_after(sql, id, revision),
          message_rows::changed_after(sql, id, revision),
          turn_rows::changed_after(sql, id, revision),
          gate::question_rows::changed_after(sql, id, revision)};
}

Task<Conversation> Conversations::create(const gate::Access& access) {
  access.required();
  co_return co_await database_.write([&](store::Transaction& transaction) {
    return conversation_rows::insert(transaction.sql, access.user(), access.place());
  });
}

Task<Conversation> Conversations::get(const std::string& user, const std::string& id) {
  co_return co_await database_.read(
      [&](store::Sql& sql) { return conversation_rows::get_own(sql, user, id); });
}

Task<> Conversations::remove(const std::string& user, const std::string& id) {
  co_await database_.write([&](store::Transaction& transaction) {
    const Conversation conversation = conversation_rows::get_own(transaction.sql, user, id);
    const std::optional<Turn> turn = turn_rows::last(transaction.sql, id);
    std::vector<gate::Call> open = gate::call_rows::open_in(transaction.sql, id);
    if ((turn && turn->state == TurnState::running) ||
        std::ranges::count(open, gate::State::running, &gate::Call::state) > 0) {
      throw gate::Refusal(gate::Refusal::Kind::already_decided,
                          "Something still runs in this conversation. Stop it first.");
    }
    for (gate::Call& call : open) gate_.cancel(transaction, call);
    conversation_rows::remove(transaction, conversation);
  });
}

Task<gate::Call> Conversations::launch(const std::string& user, const std::string& id,
                                       gate::Gate::Request request) {
  const Conversation conversation = co_await get(user, id);
  request.on_admission = [&, also = request.on_admission](store::Transaction& transaction,
                                                          const gate::Call& call) {
    conversation_rows::touch(transaction, conversation,
                             call.title.empty() ? call.tool : call.title);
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

}  // namespace vitrine::chat
