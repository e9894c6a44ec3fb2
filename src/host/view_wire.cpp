#include "base/version.hpp"
#include "gate/views/app_data.hpp"
#include "host/sandbox.hpp"
#include "host/wire.hpp"
#include "json/write.hpp"

namespace vitrine::host::wire {
namespace {

json::Raw csp(const gate::OpenedView& opened) {
  json::ObjectWriter domains;
  for (std::size_t i = 0; i < apps::Csp::keys.size(); ++i) {
    domains.add(apps::Csp::keys[i], opened.csp.domains[i]);
  }
  const auto dropped = [](const apps::Csp::Dropped& one) {
    return json::object({{"key", one.key}, {"domain", one.domain}, {"cause", one.cause}});
  };
  return json::object({{"policy", opened.csp.header},
                       {"domains", domains.finish()},
                       {"dropped", json::array_of(opened.csp.dropped, dropped)},
                       {"eval", opened.settings.allow_eval},
                       {"wasm", opened.settings.allow_wasm || opened.settings.allow_eval}});
}

json::Raw permissions(const gate::Permissions& all) {
  const auto refused = [](const gate::Permissions::Refused& one) {
    return json::object({{"name", one.name}, {"cause", one.cause}});
  };
  return json::object({{"granted", all.granted},
                       {"undecided", all.undecided},
                       {"refused", json::array_of(all.refused, refused)}});
}

json::Raw limits_of(const apps::Settings& settings) {
  return json::object({{"minHeight", settings.min_height},
                       {"maxHeight", settings.max_height},
                       {"messageBytes", limits::view_message_bytes.get()},
                       {"messageBurst", gate::view_burst()},
                       {"messagesPerSecond", limits::view_rate.get()},
                       {"downloadBytes", limits::download_bytes.get()},
                       {"stateBytes", limits::view_state_bytes.get()},
                       {"storageBytes", limits::storage_bytes.get()}});
}

}  // namespace

json::Raw view(store::Sql& sql, const gate::OpenedView& opened, const json::Raw& tool,
               const json::Value& ui, const Origins& origins) {
  const gate::View& view = opened.view;
  std::optional<std::vector<std::string_view>> modes;
  std::optional<std::string_view> preferred;
  if (ui["availableDisplayModes"].is_array()) modes.emplace();
  for (const std::string_view mode : {"inline", "fullscreen", "pip"}) {
    if (modes && !ui["availableDisplayModes"].lists(mode)) continue;
    if (modes) modes->push_back(mode);
    if (ui["preferredDisplayMode"].string() == mode) preferred = mode;
  }
  const auto pair = [](const auto& item) { return json::array({item.first, item.second}); };
  return json::object({
      {"id", view.id},
      {"proxyUrl", proxy_url(origins, view)},
      {"templateHash", view.template_hash},
      {"dialect", base::name_of(view.dialect)},
      {"builtIn", view.built_in},
      {"hostVersion", base::version},
      {"tool", tool},
      {"realOrigin", opened.real_origin},
      {"csp", csp(opened)},
      {"permissions", permissions(opened.permissions)},
      {"displayModes", modes},
      {"preferredDisplayMode", preferred},
      {"prefersBorder", ui["prefersBorder"].is_boolean() ? ui["prefersBorder"] : json::Value()},
      {"stateJson", gate::app_data::state(sql, view.card).text()},
      {"storage",
       view.built_in ? json::array() : json::array_of(gate::app_data::storage(sql, view), pair)},
      {"limits", limits_of(opened.settings)},
  });
}

}  // namespace vitrine::host::wire
