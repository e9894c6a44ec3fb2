#include "gate/policy.hpp"
#include "host/api/handlers.hpp"
#include "host/responses.hpp"
#include "host/wire.hpp"
#include "json/write.hpp"

namespace vitrine::host::api {

Response list_servers(const Request& request) {
  co_return json_response(
      json::object({{"servers", json::array_of(request.catalogue.servers(), wire::server)}}));
}

Response retry_server(const Request& request) {
  request.catalogue.get(request.id).retry_now();
  co_return json_response(json::object());
}

Response list_tools(const Request& request) {
  json::ArrayWriter tools;
  for (const gate::Upstream& server : request.catalogue.servers()) {
    for (const auto& tool : server.tools().tools) {
      if (!gate::policy::is_visible(*tool, gate::Origin::person)) continue;
      tools.add(wire::tool(server.settings().name, *tool));
    }
  }
  co_return json_response(json::object({{"tools", tools.finish()}}));
}

}  // namespace vitrine::host::api
