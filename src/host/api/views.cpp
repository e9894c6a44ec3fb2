#include "base/version.hpp"
#include "gate/call_rows.hpp"
#include "host/api/handlers.hpp"
#include "host/responses.hpp"
#include "host/sandbox.hpp"
#include "host/wire.hpp"
#include "json/write.hpp"
#include "screens/screens.hpp"

namespace vitrine::host::api {
namespace {

bool needs_screen(const json::Value& tool) {
  return apps::ToolUi::of(tool).resource_uri.empty();
}

}  // namespace

Response open_view(const Request& request) {
  const gate::Call card = co_await own_call(request);
  const json::Value tool = card.definition.value();
  const apps::Template app = needs_screen(tool)
                                 ? apps::Template{std::string(screens::screen_for(tool).html)}
                                 : co_await request.gate.views().own_app(card);
  const gate::View view = co_await request.gate.views().open(card, app);
  co_return json_response(json::object({{"id", view.id},
                                        {"proxyUrl", proxy_url(request.origins, view.id)},
                                        {"html", app.html},
                                        {"builtIn", needs_screen(tool)},
                                        {"hostVersion", base::version},
                                        {"tool", card.definition}}));
}

Response get_view_result(const Request& request) {
  co_return json_response(co_await request.database.read([&](store::Sql& sql) {
    const gate::View view = gate::view_rows::get_own(sql, request.user, request.id);
    const json::Value tool = gate::call_rows::get(sql, view.card).definition.value();
    const json::Raw result = gate::call_rows::result(sql, view.card);
    return needs_screen(tool) ? screens::with_descriptor(tool, result) : result;
  }));
}

Response call_from_view(const Request& request) {
  co_return json_response(wire::call(co_await request.gate.submit_from_view(
      request.user, request.id, request.text("tool"), request.text("argumentsJson"))));
}

Response close_view(const Request& request) {
  co_await request.gate.views().close(request.user, request.id);
  co_return json_response(json::object());
}

}  // namespace vitrine::host::api
