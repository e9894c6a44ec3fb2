#include "host/api/handlers.hpp"
#include "host/audit_wire.hpp"
#include "host/responses.hpp"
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

Response export_audit(const Request&) {
  co_return error_response(501, "Use `vitrine audit export`.");
}

Response get_audit_trail(const Request& request) {
  return get_call(request);
}

Response get_audited_result(const Request& request) {
  return get_result(request);
}

}  // namespace vitrine::host::api
