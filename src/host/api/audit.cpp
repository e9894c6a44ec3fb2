#include "host/api/handlers.hpp"
#include "host/responses.hpp"
#include "host/wire.hpp"
#include "json/write.hpp"

namespace vitrine::host::api {

Response list_audit(const Request& request) {
  constexpr std::int64_t page_size = 100;
  const auto before = request.query_number("before");
  co_return json_response(co_await request.database.read([&](store::Sql& sql) {
    auto entries = gate::audit::latest(sql, before, page_size + 1);
    std::optional<std::int64_t> next;
    if (std::ssize(entries) > page_size) {
      entries.pop_back();
      next = entries.back().id;
    }
    return json::object({{"entries", json::array_of(entries, wire::audit_entry)}, {"next", next}});
  }));
}

}  // namespace vitrine::host::api
