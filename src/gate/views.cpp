#include "gate/views.hpp"

#include <fmt/core.h>

#include "base/crypto.hpp"
#include "gate/call_rows.hpp"
#include "gate/grants.hpp"
#include "gate/refusal.hpp"

namespace vitrine::gate {

Task<apps::Template> Views::own_app(const Call& card) {
  const std::string uri = apps::ToolUi::of(card.definition.value()).resource_uri;
  std::string cause;
  try {
    Upstream& server = catalogue_.get(card.server);
    co_await server.ready();
    co_return co_await server.read_template(uri);
  } catch (const std::runtime_error& error) {
    cause = error.what();
  }
  if (!card.drawn_by) {
    throw Refusal(Refusal::Kind::unavailable,
                  fmt::format("Cannot load the app {}: {}", uri, cause));
  }
  co_return co_await database_.read(
      [&](store::Sql& sql) { return view_rows::stored_template(sql, *card.drawn_by); });
}

Task<View> Views::open(const Call& card, const apps::Template& app) {
  if (card.caller.view) throw Refusal(Refusal::Kind::forbidden, "A call by an app has no card.");
  co_return co_await database_.write([&](store::Transaction& transaction) {
    View view{.id = base::random_id(),
              .user = card.caller.user,
              .conversation = card.caller.conversation,
              .card = card.id,
              .server = card.server,
              .template_hash = app.hash()};
    view_rows::insert(transaction.sql, view, app);
    call_rows::note_template(transaction.sql, card.id, view.template_hash);
    return view;
  });
}

Task<> Views::close(const std::string& user, const std::string& id) {
  co_await database_.write([&](store::Transaction& transaction) {
    close_view(transaction, ledger_, view_rows::get_own(transaction.sql, user, id).id);
  });
}

void close_view(store::Transaction& transaction, const Ledger& ledger, const std::string& id) {
  view_rows::remove(transaction.sql, id);
  grants::revoke_for_view(transaction.sql, id);
  for (Call& call : call_rows::in_state(transaction.sql, State::pending)) {
    if (call.caller.view == id)
      ledger.end(transaction, call, State::cancelled, "The app was closed.");
  }
}

}  // namespace vitrine::gate
