#include "views/views.hpp"

#include "base/crypto.hpp"
#include "base/log.hpp"
#include "calls/call_rows.hpp"
#include "calls/ledger.hpp"
#include "reasons/refusal.hpp"
#include "upstream/pins/template_rows.hpp"
#include "views/app_data.hpp"
#include "views/card_app.hpp"
#include "views/spare_frames.hpp"

namespace vitrine::views {

namespace {

// Ends the view with its grants and its own tools, and cancels its calls that wait for approval.
void close_view(store::Transaction& transaction, const std::string& id) {
  view_rows::close(transaction.sql, id);
  access::scopes::close(transaction, id);
  for (calls::Call& call : calls::call_rows::pending_in_view(transaction.sql, id))
    calls::ledger::cancel(transaction, call, reasons::app_closed());
}

// Takes a view with its scope, its card and its server, and works out the rest.
OpenedView on_terms(store::Sql& sql, View begun, const upstream::HashedTemplate& app,
                    const config::ServerSettings& server, const Views::Options& options) {
  OpenedView opened{std::move(begun), server.apps};
  if (options.built_in) {
    opened.settings = {.min_height = server.apps.min_height, .max_height = server.apps.max_height};
  }
  const json::Value ui = app.ui.value();
  opened.csp = apps::Csp::of(ui["csp"], opened.settings);
  View& view = opened.view;
  view.id = base::random_id();
  view.sign_in = options.sign_in;
  view.template_hash = app.digest;
  view.dialect = app.dialect;
  view.built_in = options.built_in;
  // A host name of its own also gives an app a process of its own, so one that spins stops no
  // other. The built-in screens share one, which starts them sooner.
  view.own_host = options.wildcard && !options.built_in;
  view.csp = opened.csp.header;
  opened.permissions = permissions::of(sql, view, ui["permissions"], server);
  view.permissions_policy = opened.permissions.header();
  opened.real_origin = view.own_host && (opened.settings.own_origin || ui["domain"].is_string() ||
                                         !opened.permissions.granted.empty());
  return opened;
}

}  // namespace

Task<std::string> Views::html_of(const std::string& hash, const access::Person& person) {
  if (const auto screens = built_in_template(); screens->digest == hash) co_return screens->html;
  for (const config::Profile* profile : person.profiles()) {
    for (const config::System* system : person.systems()) {
      for (const upstream::Server& server :
           catalogue_.started(access::Access(person, {profile->name, system->name}))) {
        for (const auto& [uri, app] : server->served_apps()) {
          if (app->digest == hash) co_return app->html;
        }
      }
    }
  }
  co_return co_await database_.read([&](store::Sql& sql) {
    if (!view_rows::has_drawn_for(sql, hash, person.id)) throw Refusal(reasons::no_such_template());
    return upstream::template_rows::get(sql, hash).html;
  });
}

config::ServerSettings Views::settings_of(const std::string& system,
                                          const std::string& server) const {
  const config::ServerSettings* found = catalogue_.settings_of(system, server);
  return found ? *found
               : config::ServerSettings{.name = server,
                                        .apps = {.allowed_domains = std::vector<std::string>()}};
}

Task<OpenedView> Views::prepare(const access::Access& access, const std::string& server,
                                const upstream::HashedTemplate& app, Options options) {
  const config::ServerSettings settings = settings_of(access.place().system, server);
  co_return co_await database_.write([&](store::Transaction& transaction) {
    OpenedView prepared =
        on_terms(transaction.sql, {.scope = {.user = access.user()}, .server = server}, app,
                 settings, options);
    spare_frames::add(transaction.sql, options.sign_in, prepared.view.frame());
    return prepared;
  });
}

Task<OpenedView> Views::open(const calls::Call& card, const upstream::HashedTemplate& app,
                             Options options) {
  if (!card.has_card()) throw Refusal(reasons::no_card());
  const config::ServerSettings server = settings_of(card.scope.place.system, card.server);
  OpenedView opened;
  co_await database_.write([&](store::Transaction& transaction) {
    opened =
        on_terms(transaction.sql, {.scope = card.scope, .card = card.id, .server = card.server},
                 app, server, options);
    View& view = opened.view;
    Frame spare = view.frame();
    spare.id = options.spare_frame;
    if (spare_frames::take(transaction.sql, view.sign_in, spare)) view.id = spare.id;
    upstream::template_rows::keep(transaction.sql, app.digest, app, true);
    for (const std::string& old : view_rows::beyond_newest(transaction.sql, view.scope.user,
                                                           limits::views_per_user.get() - 1))
      close_view(transaction, old);
    view_rows::insert(transaction.sql, view);
    if (!options.built_in) app_data::note_drawn(transaction.sql, card.id, app.digest);
  });
  if (!options.built_in && logged_.insert(app.digest).second)
    log::info("{} has a new app, {}, under the policy: {}", card.server, app.digest,
              opened.view.csp);
  co_return opened;
}

Task<View> Views::admit_request(const std::string& user, const std::string& id) {
  if (!rate_.admit(user + ' ' + id, view_burst(), limits::view_rate.get())) {
    throw Refusal(reasons::too_many_view_requests(limits::view_rate.get()));
  }
  co_return co_await database_.read(
      [&](store::Sql& sql) { return view_rows::get_own(sql, user, id); });
}

Task<> Views::consent(const View& view, bool allowed) {
  const config::ServerSettings server = settings_of(view.scope.place.system, view.server);
  co_await database_.write([&](store::Transaction& transaction) {
    permissions::decide(transaction.sql, view, server, allowed);
  });
}

Task<> Views::close(const std::string& user, const std::string& id) {
  co_await database_.write([&](store::Transaction& transaction) {
    close_view(transaction, view_rows::get_own(transaction.sql, user, id).id);
  });
}

bool sweep(store::Transaction& transaction, base::Timestamp now) {
  constexpr std::int64_t batch = 20;  // A view may have logged 50,000 messages.
  const base::Timestamp month_ago = now - async::Duration(std::chrono::days(30)).count();
  const std::vector<std::string> outlived = view_rows::outlived(transaction.sql, month_ago, batch);
  for (const std::string& view : outlived) close_view(transaction, view);
  return view_rows::remove_closed_before(transaction.sql, month_ago, batch) == batch ||
         std::ssize(outlived) == batch;
}

}  // namespace vitrine::views
