#include "audit/log.hpp"

#include <bit>

#include "audit/packing.hpp"
#include "audit/redaction.hpp"
#include "base/crypto.hpp"
#include "base/text.hpp"
#include "json/parse.hpp"
#include "reasons/codes.hpp"

namespace vitrine::audit {
namespace {

using base::name_of;

constexpr std::size_t max_detail_bytes = 1000;

constexpr std::size_t max_inline_argument_bytes = 256;
constexpr std::size_t max_rows_at_once = 32;
constexpr std::size_t columns_inserted = 12;

struct End {
  std::int64_t length;
  std::string hash;
};

Entry read(store::Row& row) {
  return {.id = row.integer(),
          .chain = row.text(),
          .time = row.integer(),
          .keys = {row.text(), row.text(), row.text(), row.text(), row.text(), row.text()},
          .hash = row.text(),
          .record = row.text()};
}

void add_arguments(store::Sql& sql, Packer& packer, std::string_view call,
                   const json::Raw& arguments) {
  constexpr std::size_t digest_digits = 16;
  if (arguments.size() <= max_inline_argument_bytes) {
    packer.add(arguments);
    return;
  }
  const std::string digest = base::sha256_hex(arguments.text()).substr(0, digest_digits);
  if (!sql.finds("SELECT 1 FROM audit_arguments WHERE call_id = ? AND digest = ?", {call, digest}))
    sql.run("INSERT INTO audit_arguments VALUES (?, ?, ?)", {call, digest, arguments.text()});
  packer.add_apart(arguments, digest);
}

// The row that follows `head`, which becomes that row.
Entry next_row(store::Sql& sql, const Record& record, const std::string& chain, End& head) {
  Entry row{.chain = chain,
            .time = base::now(),
            .keys = {std::string(record.call), key_of(record.user), key_of(record.server),
                     key_of(record.tool), key_of(record.template_hash.value_or("")),
                     std::string(name_of(record.decision))}};
  const Redaction redaction(record.arguments, record.input_schema);
  const Reason cause =
      record.detail.empty() ? record.cause : record.cause + reasons::text(record.detail);
  // The page words these in its user's language.
  const bool has_codes =
      !cause.empty() && record.detail.empty() && cause.to_json().size() <= max_detail_bytes;

  Packer packer(row);
  packer.add_usual().add(++head.length).add_usual().add_usual();
  packer.add(record.replaces).add(record.replaced_by).add(record.draft);
  packer.add(record.user).add(record.conversation).add(record.profile).add(record.system);
  packer.add(record.message).add(record.user == vitrine_itself ? vitrine_itself : record.origin);
  packer.add(record.origin != "outside").add(record.client);
  packer.add(record.view).add(record.card).add(record.template_hash);
  packer.add(record.server).add(record.tool).add(record.effect);
  add_arguments(sql, packer, record.call, redaction.arguments());
  packer.add_usual().add(record.reason.words()).add(record.outcome);
  packer.add(mask_secrets(cause.words(), redaction.secrets(), max_detail_bytes));
  packer.add(record.duration_ms);
  packer.add(json::array({record.reason.to_json(),
                          masked(has_codes ? cause : Reason(), redaction.secrets()).to_json()}));
  if (record.approver_role)
    packer.add(record.approver_role).add(record.approver).add(record.approver_reason);

  row.hash = head.hash = link(head.hash, packer.text());
  row.record = packer.packed();
  return row;
}

std::optional<std::int64_t> shortened(std::string_view fingerprint) {
  constexpr std::size_t digits = 11;  // SQLite stores that in six bytes.
  return base::to_number<std::int64_t>(fingerprint.substr(0, digits), 16);
}

// One statement for all of them, as each is a round trip to PostgreSQL.
void insert(store::Sql& sql, std::span<const Record> records, const std::string& chain, End& head) {
  std::string statement =
      "INSERT INTO audit (chain, time, call_id, user_id, server, tool, app, decision, hash, "
      "record, is_intent, sent_to) VALUES ";
  std::vector<Entry> rows;
  rows.reserve(records.size());
  std::vector<store::Param> params;
  params.reserve(records.size() * columns_inserted);
  for (const Record& record : records) {
    statement += rows.empty() ? "" : ", ";
    statement += "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    const Entry& row = rows.emplace_back(next_row(sql, record, chain, head));
    const Keys& keys = row.keys;
    params.insert(params.end(), {chain, row.time, keys.call, keys.user, keys.server, keys.tool,
                                 keys.app, keys.decision, row.hash, row.record, record.is_intent,
                                 shortened(record.fingerprint)});
  }
  sql.execute(statement, params);
}

}  // namespace

std::string link(std::string_view previous, std::string_view record) {
  return base::sha256_hex({previous, "\n", record});
}

std::string key_of(std::string_view name) {
  constexpr std::size_t max_bytes = 200;  // PostgreSQL limits the size of an index's row.
  std::string valid = base::valid_utf8(name);
  if (valid.size() <= max_bytes && valid.find('\0') == std::string::npos) return valid;
  return std::string(max_bytes, '#') + base::sha256_hex(valid);
}

Keys Keys::of(const json::Value& record) {
  const auto key = [&](const char* field) { return key_of(record[field].string()); };
  return {key("call"), key("user"),         key("server"),
          key("tool"), key("templateHash"), key("decision")};
}

json::Value Entry::parsed() const {
  return json::parse_or_null(record);
}

const std::string& own_chain() {
  static const std::string id = base::random_id();
  return id;
}

void append(store::Sql& sql, std::span<const Record> records, const std::string& chain) {
  // Read each time, not remembered: a transaction that appended may have been rolled back.
  End head = sql.first("SELECT length, head FROM audit_chains WHERE chain = ?", {chain},
                       [](store::Row& row) { return End{row.integer(), row.text()}; })
                 .value_or(End{0, chain});
  while (!records.empty()) {
    // So that there are few statements to prepare.
    const std::size_t count = std::bit_floor(std::min(records.size(), max_rows_at_once));
    insert(sql, records.first(count), chain, head);
    records = records.subspan(count);
  }
  sql.run(
      "INSERT INTO audit_chains VALUES (?, ?, ?, 0, ?) "
      "ON CONFLICT (chain) DO UPDATE SET length = excluded.length, head = excluded.head",
      {chain, head.length, head.hash, chain});
}

void append(store::Sql& sql, const Record& record, const std::string& chain) {
  append(sql, std::span(&record, 1), chain);
}

void note(store::Sql& sql, std::string_view user, std::string_view action, const json::Raw& details,
          Record where) {
  const std::string id = base::ordered_id();
  const std::string tool = fmt::format("vitrine/{}", action);
  where.call = id;
  where.user = user;
  where.tool = tool;
  where.arguments = details;
  append(sql, where);
}

std::vector<Entry> entries_where(store::Sql& sql, std::string_view condition, store::Params params,
                                 std::size_t bytes) {
  // A long record is read only when its turn has come.
  std::vector<Entry> entries = sql.all(
      fmt::format("SELECT id, chain, time, call_id, user_id, server, tool, app, decision, hash, "
                  "CASE WHEN LENGTH(record) < 8000 THEN record END FROM audit WHERE {} ORDER BY id",
                  condition),
      params, read);
  std::size_t count = 0;
  for (std::size_t held = 0; count < entries.size() && (count == 0 || held < bytes); ++count) {
    Entry& entry = entries[count];
    const auto text_of = [&](std::string_view query, store::Params keys) {
      return store::first_of(sql.texts(query, keys)).value_or("");
    };
    if (entry.record.empty())
      entry.record = text_of("SELECT record FROM audit WHERE id = ?", {entry.id});
    entry.record = unpacked(entry, [&](std::string_view digest) {
      return text_of("SELECT arguments FROM audit_arguments WHERE call_id = ? AND digest = ?",
                     {entry.keys.call, digest});
    });
    held += entry.record.size();
  }
  entries.resize(count);
  return entries;
}

bool was_sent_to(store::Sql& sql, const Entry& entry, std::string_view fingerprint) {
  return sql.finds("SELECT 1 FROM audit WHERE id = ? AND sent_to = ?",
                   {entry.id, shortened(fingerprint)});
}

std::size_t bytes_of(const std::vector<Entry>& entries) {
  std::size_t bytes = 0;
  for (const Entry& entry : entries) bytes += entry.record.size();
  return bytes;
}

void remove(store::Sql& sql, const Entry& entry) {
  sql.run("DELETE FROM audit WHERE id = ?", {entry.id});
  sql.run(
      "DELETE FROM audit_arguments WHERE call_id = ? "
      "AND NOT EXISTS (SELECT 1 FROM audit WHERE call_id = ?)",
      {entry.keys.call, entry.keys.call});
}

void for_each(store::Sql& sql, const std::function<void(const Entry&)>& visit) {
  for (std::int64_t after = std::numeric_limits<std::int64_t>::min(); true;) {
    const std::vector<Entry> page =
        entries_where(sql, "id IN (SELECT id FROM audit WHERE id > ? ORDER BY id LIMIT 256)",
                      {after}, page_bytes);
    if (page.empty()) return;
    for (const Entry& entry : page) visit(entry);
    after = page.back().id;
  }
}

}  // namespace vitrine::audit
