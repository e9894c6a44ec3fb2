#include "gateway/app_resources.hpp"

#include "base/text.hpp"
#include "gateway/app_boundary.hpp"
#include "gateway/embedded.hpp"
#include "gateway/eras.hpp"
#include "gateway/presentation.hpp"
#include "gateway/screen_resources.hpp"
#include "mcp/protocol.hpp"
#include "screens/screens.hpp"

namespace vitrine::gateway::app_resources {
namespace {

// After the page's opening tags, as hosts put there what must run even earlier.
std::size_t start_of_scripts(std::string_view html) {
  std::size_t start = 0;
  for (std::size_t at = html.find('<'); at != std::string_view::npos; at = html.find('<', at)) {
    const std::string_view rest = html.substr(at + 1);
    const bool is_comment = rest.starts_with("!--");
    const std::string name = base::lowercase(rest.substr(0, rest.find_first_of(" \t\r\n/>")));
    if (!is_comment && name != "!doctype" && name != "?xml" && name != "html" && name != "head")
      break;
    at = html.find(is_comment ? "-->" : ">", at);
    if (at != std::string_view::npos && !is_comment) start = at + 1;
  }
  return start;
}

std::string with_shim(std::string html, const json::Raw& route) {
  std::string literal;
  for (const char c : route.text()) literal += c == '<' ? "\\u003c" : std::string(1, c);
  html.insert(start_of_scripts(html), fmt::format("<script>{{const servedRoute={};{}}}</script>",
                                                  literal, embedded::shim_js()));
  return html;
}

json::Raw stand_in(const ToolIndex& index, const Uris::Route& route) {
  const ToolIndex::Entry* drawn = index.drawn_by(route);
  const auto kind = screens::kind_for(drawn ? drawn->tool->definition.value() : json::Value());
  return screen_resources::read(screen_resources::uri_of(kind))
      .value()["contents"]
      .elements()
      .front()
      .with("uri", json::to_raw(route.uri));
}

}  // namespace

Task<json::Raw> as_served(const calls::Services& services, Directory& directory,
                          const mcp::server::Peer& peer, Uris::Route route, json::Raw result) {
  const upstream::Server server = directory.server_of_tool(route.server);
  if (!server->has_app_at(route.uri) && !apps::holds_template(result)) co_return result;
  const auto index = co_await directory.tools_for_apps();
  const bool is_routed = index->routes_calls_of(peer);
  if (!is_routed && !server->settings().has_pins() && server->settings().may_draw) co_return result;

  upstream::SharedTemplate app;
  try {
    app = (co_await server->app_in(route.uri, result)).app;
  } catch (const apps::BadTemplate& error) {
    throw mcp::RpcError(mcp::error_code::internal_error,
                        fmt::format("Cannot load the app: {}", error.what()));
  }
  if (!app || (is_routed && !index->serves_apps_of(route.server)))
    co_return result.with("contents", json::array({stand_in(*index, route)}));

  json::Raw item = apps::template_resource(route.uri, result);
  if (item["_meta"]["ui"].is_null() && !app->ui.is_null())
    item = item.with("_meta", item["_meta"].with("ui", app->ui));
  if (is_routed) {
    co_await AppBoundary(services, directory).note_app_served(route.server);
    item = co_await services.workers.run([&] {
      std::set<std::string> others = index->with_apps();
      others.erase(route.server);
      const json::Raw served =
          route_of(*index, route.server).with("needsHandle", json::to_raw(!others.empty()));
      return item.without({"blob"}).with("text", json::to_raw(with_shim(app->html, served)));
    });
  }
  co_return result.with("contents", json::array({item}));
}

}  // namespace vitrine::gateway::app_resources
