#include "gate/policy.hpp"
#include "host/api/handlers.hpp"
#include "host/responses.hpp"
#include "host/wire.hpp"
#include "json/write.hpp"

namespace vitrine::host::api {

Response list_servers(const Request& request) {
  json::ArrayWriter servers;
  for (const gate::Server& server : request.catalogue.servers(request.access())) {
    std::optional<gate::Account::Status> account;
    if (server->account()) account = co_await server->account()->status();
    servers.add(wire::server(*server, account, request.is_admin));
  }
  co_return json_response(json::object({{"servers", servers.finish()}}));
}

Response retry_server(const Request& request) {
  request.catalogue.get(request.access(), request.id)->retry_now();
  co_return json_response(json::object());
}

Response list_tools(const Request& request) {
  const gate::Access access = request.access();
  json::ArrayWriter tools;
  for (const gate::Server& server : request.catalogue.servers(access)) {
    for (const auto& tool : server->tools().tools) {
      const gate::Ruling ruling = access.on_tool(server->name(), *tool);
      if (ruling.denies() || !gate::policy::is_visible(*tool, gate::Origin::person)) continue;
      const gate::Call call{.effect = tool->effect,
                            .needs_confirmation = gate::policy::needs_confirmation(
                                *tool, gate::Origin::person, ruling)};
      tools.add(wire::tool(server->name(), *tool,
                           gate::policy::decide(call, ruling, false) == gate::Decision::asked));
    }
  }
  co_return json_response(json::object({{"tools", tools.finish()}}));
}

}  // namespace vitrine::host::api
