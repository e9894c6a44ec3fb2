#include "gate/audit/log.hpp"

#include <fmt/core.h>

#include <limits>

#include "base/crypto.hpp"
#include "gate/audit/redaction.hpp"
#include "json/write.hpp"

namespace vitrine::gate::audit {
namespace {

using base::name_of;

constexpr std::size_t max_detail_bytes = 1000;

struct Head {
  std::int64_t length;
  std::string hash;
};

Entry read(store::Row& row) {
  return {row.integer(), row.text(), row.text(), row.integer(), row.text(), row.text()};
}

}  // namespace

std::string link(std::string_view previous, std::string_view record) {
  return base::sha256_hex(fmt::format("{}\n{}", previous, record));
}

Writer::Writer() : chain_(base::random_id()) {}

void Writer::append(store::Sql& sql, const Call& call) const {
  // Read each time, not remembered: a transaction that appended may have been rolled back.
  const Head head = sql.first("SELECT length, head FROM audit_chains WHERE chain = ?", {chain_},
                              [](store::Row& row) { return Head{row.integer(), row.text()}; })
                        .value_or(Head{0, chain_});
  const base::Timestamp time = base::now();
  const Redaction redaction(call.arguments.value(), call.definition["inputSchema"].value());
  const json::Raw record = json::object({
      {"chain", chain_},
      {"sequence", head.length + 1},
      {"time", base::iso_8601(time)},
      {"call", call.id},
      {"replaces", call.replaces},
      {"draft", call.draft},
      {"user", call.caller.user},
      {"conversation",
       call.purpose == Purpose::outside ? json::Item(nullptr) : call.caller.conversation},
      {"profile", call.caller.place.profile},
      {"system", call.caller.place.system},
      {"message", call.caller.message},
      {"origin", name_of(call.caller.origin)},
      {"verified", call.caller.origin != Origin::outside},
      {"client", call.caller.client},
      {"view", call.caller.view},
      {"templateHash", call.caller.template_hash},
      {"server", call.server},
      {"tool", call.tool},
      {"effect", call.definition.is_null() ? json::Item(nullptr) : name_of(call.effect)},
      {"arguments", redaction.arguments()},
      {"decision", name_of(call.decision)},
      {"reason", call.reason},
      {"outcome", name_of(call.state)},
      {"detail", mask_secrets(call.message, redaction.secrets(), max_detail_bytes)},
      {"durationMs", call.duration_ms},
  });

  const std::string hash = link(head.hash, record.text());
  sql.run("INSERT INTO audit (chain, call_id, time, hash, record) VALUES (?, ?, ?, ?, ?)",
          {chain_, call.id, time, hash, record.text()});
  sql.run(
      "INSERT INTO audit_chains VALUES (?, ?, ?) "
      "ON CONFLICT (chain) DO UPDATE SET length = excluded.length, head = excluded.head",
      {chain_, head.length + 1, hash});
}

void for_each(store::Sql& sql, const std::function<void(const Entry&)>& visit) {
  for (std::int64_t after = std::numeric_limits<std::int64_t>::min(); true;) {
    const std::vector<Entry> page = sql.all(
        "SELECT id, chain, call_id, time, hash, record FROM audit WHERE id > ? ORDER BY id LIMIT "
        "256",
        {after}, read);
    if (page.empty()) return;
    for (const Entry& entry : page) visit(entry);
    after = page.back().id;
  }
}

std::vector<Entry> latest(store::Sql& sql, std::optional<std::int64_t> before, std::int64_t limit) {
  return sql.all(
      "SELECT id, chain, call_id, time, hash, record FROM audit WHERE id < ? AND NOT EXISTS "
      "(SELECT 1 FROM audit later WHERE later.call_id = audit.call_id AND later.id > audit.id) "
      "ORDER BY id DESC LIMIT ?",
      {before.value_or(std::numeric_limits<std::int64_t>::max()), limit}, read);
}

}  // namespace vitrine::gate::audit
