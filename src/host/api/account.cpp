#include "host/api/handlers.hpp"
#include "host/responses.hpp"
#include "host/wire.hpp"
#include "json/write.hpp"

namespace vitrine::host::api {

Response sign_in(const Request& request) {
  const auto made = co_await request.sign_ins.start(request.text("token"));
  if (!made) {
    co_return error_response(401, "That token is wrong. Use the link that Vitrine printed last.");
  }
  net::HttpResponse response = json_response(json::object({{"secret", made->secret}}));
  response.headers.emplace_back("Set-Cookie", request.set_cookie(made->cookie));
  co_return response;
}

Response sign_out(const Request& request) {
  co_await request.sign_ins.end(request.sign_in());
  net::HttpResponse response = json_response(json::object());
  response.headers.emplace_back("Set-Cookie", request.set_cookie(""));
  co_return response;
}

Response list_grants(const Request& request) {
  co_return json_response(co_await request.database.read([&](store::Sql& sql) {
    return json::object(
        {{"grants", json::array_of(gate::grants::list(sql, request.user), wire::grant)},
         {"consents",
          json::array_of(gate::permissions::consents(sql, request.user), wire::consent)}});
  }));
}

Response revoke_grant(const Request& request) {
  return write(request,
               [&](store::Sql& sql) { gate::grants::revoke(sql, request.user, request.id); });
}

Response forget_consent(const Request& request) {
  return write(request,
               [&](store::Sql& sql) { gate::permissions::forget(sql, request.user, request.id); });
}

}  // namespace vitrine::host::api
