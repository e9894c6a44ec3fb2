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
  const auto grants = co_await request.database.read(
      [&](store::Sql& sql) { return gate::grants::list(sql, request.user); });
  co_return json_response(json::object({{"grants", json::array_of(grants, wire::grant)}}));
}

Response revoke_grant(const Request& request) {
  co_await request.database.write([&](store::Transaction& transaction) {
    gate::grants::revoke(transaction.sql, request.user, request.id);
  });
  co_return json_response(json::object());
}

}  // namespace vitrine::host::api
