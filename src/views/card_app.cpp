#include "views/card_app.hpp"

#include "calls/call_rows.hpp"
#include "screens/screens.hpp"
#include "upstream/pins/template_rows.hpp"
#include "views/app_data.hpp"

namespace vitrine::views {
namespace {

std::optional<apps::Template> embedded_app(store::Sql& sql, const calls::Call& card) {
  if (!card.has_result()) return std::nullopt;
  try {
    return apps::Template::embedded_in(calls::call_rows::result(sql, card.id));
  } catch (const apps::BadTemplate& error) {
    throw Refusal(reasons::bad_app(error.what()));
  }
}

// No pin covers an app that a result embeds.
CardApp as_allowed(apps::Template embedded, const config::ServerSettings& server) {
  if (server.may_draw_unpinned()) return {upstream::hashed(std::move(embedded))};
  return {.own_app = server.may_draw ? access::PinState::unapproved : access::PinState::unlisted};
}

// The app that the card's tool names: its server's present one, or else as it last drew this card.
// With no app and the state `approved`, the tool no longer has one.
Task<upstream::Upstream::JudgedApp> own_app(const calls::Services& services,
                                            const config::ServerSettings& settings,
                                            const calls::Call& card, const access::Access& access) {
  if (!settings.may_draw)
    co_return upstream::Upstream::JudgedApp{nullptr, access::PinState::unlisted};
  std::string uri = apps::ToolUi::of(card.target.definition.value()).resource_uri;
  std::string cause;
  try {
    const upstream::Server server = services.catalogue.get(access, card.server);
    co_await server->ready();
    // A URI may hold a hash of its app, and so change with it.
    if (const auto tool = server->tools().find(card.tool)) {
      uri = tool->ui.resource_uri;
      if (uri.empty()) co_return upstream::Upstream::JudgedApp{nullptr, access::PinState::approved};
    }
    co_return co_await server->app_of(card.tool, uri);
  } catch (const std::runtime_error& error) {
    cause = error.what();
  }
  co_return co_await services.database.read([&](store::Sql& sql) -> upstream::Upstream::JudgedApp {
    const std::string drawn_by = app_data::drawn_by(sql, card.id);
    if (drawn_by.empty()) throw Refusal(reasons::app_unreadable(uri, cause));
    // A server must not be able to bring back an old version by failing.
    const auto pin = upstream::pin_in_force(sql, {.server = settings.label(),
                                                  .tool = card.tool,
                                                  .kind = upstream::PinKind::app,
                                                  .entry = upstream::entry_of(settings)});
    if (settings.has_pins() && (pin ? pin->hash != drawn_by : settings.strict_pins))
      return {nullptr, pin ? access::PinState::changed : access::PinState::unapproved};
    return {upstream::hashed(upstream::template_rows::get(sql, drawn_by)),
            access::PinState::approved};
  });
}

}  // namespace

upstream::SharedTemplate built_in_template() {
  static const upstream::SharedTemplate app =
      upstream::hashed({.html = std::string(screens::screen_of("query").html)});
  return app;
}

Task<CardApp> app_for(const calls::Services& services, const Views& views,
                      const calls::Call& card) {
  const json::Value tool = card.target.definition.value();
  const access::Access access = co_await services.authority.of(card.scope);

  const config::ServerSettings server = views.settings_of(access.place().system, card.server);
  const bool names_app = !apps::ToolUi::of(tool).resource_uri.empty();
  CardApp chosen;
  if (names_app) {
    const upstream::Upstream::JudgedApp own = co_await own_app(services, server, card, access);
    chosen = {.app = own.app, .own_app = own.state};
  }
  const upstream::Server upstream = services.catalogue.find(access, card.server);
  const auto listed = upstream ? upstream->tools().find(card.tool) : nullptr;
  const bool has_changed = listed && listed->definition_pin == access::PinState::changed;
  co_return co_await services.database.read([&](store::Sql& sql) {
    if (auto embedded = names_app ? std::nullopt : embedded_app(sql, card)) {
      chosen = as_allowed(std::move(*embedded), server);
    }
    chosen.built_in = !chosen.app;
    if (chosen.built_in) chosen.app = built_in_template();
    if (!server.has_pins()) return chosen;
    for (const upstream::Pin& change :
         upstream::pin_changes.of_tool(sql, server.label(), card.tool)) {
      // What another user's connection or another process has seen says nothing of this card.
      const bool concerns_card = change.kind == upstream::PinKind::definition
                                     ? has_changed
                                     : chosen.own_app != access::PinState::approved;
      if (concerns_card && change.is_of(upstream::entry_of(server)) &&
          std::ranges::count(chosen.pin_changes, change.id()) == 0)
        chosen.pin_changes.push_back(change.id());
    }
    return chosen;
  });
}

}  // namespace vitrine::views
