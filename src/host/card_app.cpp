#include "host/card_app.hpp"

#include <mutex>

#include "gate/call_rows.hpp"
#include "screens/screens.hpp"

namespace vitrine::host {
namespace {

// Each is hashed once. Any thread may call this.
gate::SharedTemplate template_of(const screens::Screen& screen) {
  static std::mutex mutex;
  static std::map<std::string_view, gate::SharedTemplate> known;
  const std::scoped_lock lock(mutex);
  gate::SharedTemplate& app = known[screen.uri];
  if (!app) app = gate::hashed({.html = std::string(screen.html)});
  return app;
}

std::optional<apps::Template> embedded_app(store::Sql& sql, const gate::Call& card) {
  if (!card.has_result()) return std::nullopt;
  try {
    return apps::Template::embedded_in(gate::call_rows::result(sql, card.id));
  } catch (const apps::BadTemplate& error) {
    throw gate::Refusal(gate::Refusal::Kind::invalid,
                        std::string("Cannot load the app: ") + error.what());
  }
}

}  // namespace

Task<CardApp> app_for(const Services& services, const gate::Call& card) {
  const json::Value tool = card.definition.value();
  if (!apps::ToolUi::of(tool).resource_uri.empty()) {
    co_return CardApp{co_await services.gate.views().own_app(card)};
  }
  co_return co_await services.database.read([&](store::Sql& sql) {
    if (auto embedded = embedded_app(sql, card)) return CardApp{gate::hashed(std::move(*embedded))};
    return CardApp{template_of(screens::screen_for(tool)), true};
  });
}

}  // namespace vitrine::host
