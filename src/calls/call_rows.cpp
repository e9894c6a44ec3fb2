#include "calls/call_rows.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "json/parse.hpp"
#include "reasons/refusal.hpp"
#include "search/passages.hpp"
#include "store/migrations.hpp"
#include "store/sealing.hpp"

namespace vitrine::calls::call_rows {
namespace {

using base::from_name;
using base::name_of;

constexpr std::string_view columns =
    "id, scope_id, user_id, profile, system_name, owner, origin, view_id, card_id, template_hash, "
    "dialect, client, message_id, server, tool, purpose, title, replaces, draft, arguments, "
    "created_at, position, revision, server_fingerprint, definition, effect, decision, reason, "
    "needs_confirmation, state, cause, message, duration_ms, replaced_by, progress, "
    "approver_role, approvable_until, approver, approver_reason";

constexpr std::string_view is_job = "EXISTS (SELECT 1 FROM jobs WHERE call_id = calls.id)";

std::string sealed_arguments(const store::Sql& sql, const Call& call,
                             const audit::Redaction& redaction) {
  return store::seal(sql, "arguments of " + call.id, call.arguments.text(),
                     redaction.bare().text());
}

// Servers repeat arguments in their errors and their progress.
void make_storable(Outcome& outcome, const audit::Redaction& redaction) {
  const auto storable = [&](const std::string& text) {
    return redaction.secrets().empty()
               ? base::abbreviate(text, max_message_bytes)
               : audit::mask_secrets(text, redaction.secrets(), max_message_bytes);
  };
  outcome.cause = outcome.cause.with_values(storable);
  outcome.message = storable(outcome.message);
}

std::optional<Referral> read_referral(store::Row& row) {
  Referral referral{row.text(), row.maybe_integer().value_or(0), row.maybe_text(), row.text()};
  return referral.expires_at == 0 ? std::nullopt : std::optional(std::move(referral));
}

Call read(const store::Sql& sql, store::Row& row) {
  const std::string id = row.text();
  bool is_whole = true;
  const auto arguments = [&] {
    const store::Unsealed stored = store::unseal(sql, "arguments of " + id, row.text());
    is_whole = stored.is_whole;
    return stored.json();
  };
  const auto reason = [&] { return Reason::from_json(json::parse(row.text())); };
  return {
      .id = id,
      .scope = {row.text(), row.text(), {row.text(), row.text()}, row.named<access::Owner>()},
      .caller = {row.named<access::Origin>(), row.maybe_text(), row.maybe_text(), row.maybe_text(),
                 from_name<apps::Dialect>(row.text()), row.maybe_text(), row.maybe_text()},
      .server = row.text(),
      .tool = row.text(),
      .purpose = row.named<Purpose>(),
      .title = row.text(),
      .replaces = row.maybe_text(),
      .draft = row.maybe_text(),
      .arguments = arguments(),
      .lacks_secrets = !is_whole,
      .created_at = row.integer(),
      .position = row.integer(),
      .revision = row.integer(),
      .target = {row.text(), json::Raw::parse(row.text()), row.named<config::Effect>()},
      .verdict = {row.named<audit::Decision>(), reason(), row.integer() != 0},
      .outcome = {row.named<State>(), reason(), row.text(), row.maybe_integer(), row.maybe_text()},
      .progress = json::Raw::parse(row.text()),
      .referral = read_referral(row)};
}

std::vector<Call> where(store::Sql& sql, std::string_view condition, store::Params params) {
  return sql.all(fmt::format("SELECT {} FROM calls WHERE {} ORDER BY position", columns, condition),
                 params, std::bind_front(read, std::cref(sql)));
}

template <class Found>
Found only(std::vector<Found> found) {
  if (found.empty()) throw Refusal(reasons::no_such_call());
  return std::move(found.front());
}

// No page follows an outside host's call, so it needs only its first revision: that is its
// position, by which a digest names its result.
bool is_followed(const Call& call) {
  return call.purpose != Purpose::outside;
}

void make_findable(store::Sql& sql, const Call& call) {
  if (call.has_card() && call.scope.owner == access::Owner::conversation)
    search::put(sql, {call.scope.user, call.scope.id, call.id}, call.title + ' ' + call.tool);
}

}  // namespace

void save(store::Transaction& transaction, Call& call) {
  static const std::string upsert = fmt::format(
      "INSERT INTO calls ({}, lease_until, stop_requested) VALUES ({}, ?, 0) "
      "ON CONFLICT (id) DO UPDATE SET effect = excluded.effect, definition = excluded.definition, "
      "server_fingerprint = excluded.server_fingerprint, title = excluded.title, "
      "arguments = CASE WHEN ? = 1 THEN calls.arguments ELSE excluded.arguments END, "
      "reason = excluded.reason, needs_confirmation = excluded.needs_confirmation, "
      "revision = excluded.revision, decision = excluded.decision, state = excluded.state, "
      "progress = excluded.progress, lease_until = excluded.lease_until",
      columns, fmt::join(std::vector(std::ranges::count(columns, ',') + 1, '?'), ", "));
  if (is_followed(call) || call.position == 0)
    call.revision = transaction.next_revision(call.scope.id);
  if (call.position == 0) call.position = call.revision;
  const audit::Redaction redaction = call.redaction();
  const access::Scope& in = call.scope;
  const access::Caller& by = call.caller;
  const std::optional<std::string_view> none;
  // clang-format off
  transaction.sql.run(upsert, {
      call.id, in.id, in.user, in.place.profile, in.place.system, name_of(in.owner),
      name_of(by.origin), by.view, by.card, by.template_hash,
      by.dialect ? name_of(*by.dialect) : none, by.client, by.message,
      call.server, call.tool, name_of(call.purpose), call.title, call.replaces, call.draft,
      sealed_arguments(transaction.sql, call, redaction),
      call.created_at, call.position, call.revision,
      call.target.fingerprint, call.target.definition.text(), name_of(call.target.effect),
      name_of(call.verdict.decision), call.verdict.reason.to_json().text(),
      call.verdict.needs_confirmation, name_of(call.state()), "[]", "", none, none,
      audit::mask_secrets(call.progress, redaction.secrets()).text(),
      none, none, none, none,  // referrals::save() writes these.
      base::from_now(lease_time), call.lacks_secrets});
  // clang-format on
  make_findable(transaction.sql, call);
}

void save_end(store::Transaction& transaction, Call& call) {
  Outcome& outcome = call.outcome;
  call.progress = {};
  if (!outcome.why().empty()) make_storable(outcome, call.redaction());
  transaction.sql.run(
      "UPDATE calls SET decision = ?, state = ?, cause = ?, message = ?, replaced_by = ?, "
      "duration_ms = ?, progress = 'null', lease_until = NULL WHERE id = ?",
      {name_of(call.verdict.decision), name_of(outcome.state), outcome.cause.to_json().text(),
       outcome.message, outcome.replaced_by, outcome.duration_ms, call.id});
  if (!is_followed(call)) return;
  call.revision = transaction.next_revision(call.scope.id);
  transaction.sql.run("UPDATE calls SET revision = ? WHERE id = ?", {call.revision, call.id});
}

void save_result(store::Sql& sql, const std::string& id, const json::Raw& result) {
  const std::vector<std::string> secrets = get(sql, id).redaction().secrets();
  const std::string sealed = secrets.empty()
                                 ? ""
                                 : store::seal(sql, "result of " + id, result.text(),
                                               audit::mask_secrets(result, secrets).text());
  sql.run("INSERT INTO results VALUES (?, ?) ON CONFLICT DO NOTHING",
          {id, secrets.empty() ? result.text() : sealed});
}

void save_screen_state(store::Sql& sql, const std::string& id, const json::Raw& state) {
  sql.run("UPDATE calls SET screen_state = ? WHERE id = ?",
          {store::seal(sql, "screen of " + id, state.text(), "null"), id});
}

void move_to(store::Transaction& transaction, const std::string& id, const access::Scope& scope) {
  const std::int64_t revision = transaction.next_revision(scope.id);
  transaction.sql.run(
      "UPDATE calls SET scope_id = ?, owner = ?, purpose = 'card', position = ?, revision = ? "
      "WHERE id = ?",
      {scope.id, name_of(scope.owner), revision, revision, id});
  make_findable(transaction.sql, get(transaction.sql, id));
}

bool exists(store::Sql& sql, const std::string& id) {
  return sql.finds("SELECT 1 FROM calls WHERE id = ?", {id});
}

std::optional<Call> find(store::Sql& sql, const std::string& id) {
  return store::first_of(where(sql, "id = ?", {id}));
}

Call get(store::Sql& sql, const std::string& id) {
  return only(where(sql, "id = ?", {id}));
}

Call get_own(store::Sql& sql, const std::string& user, const std::string& id) {
  return only(where(sql, "id = ? AND user_id = ?", {id, user}));
}

Call latest_of(store::Sql& sql, Call call) {
  while (call.outcome.replaced_by) call = get(sql, *call.outcome.replaced_by);
  return call;
}

Outcome course_of(store::Sql& sql, const std::string& id) {
  store::Row row = only(sql.run("SELECT state, duration_ms FROM calls WHERE id = ?", {id}));
  return {.state = row.named<State>(), .duration_ms = row.maybe_integer()};
}

json::Raw result(store::Sql& sql, const std::string& id) {
  auto stored = store::first_of(sql.texts("SELECT result FROM results WHERE call_id = ?", {id}));
  if (!stored) throw Refusal(reasons::no_result());
  return store::unseal(sql, "result of " + id, std::move(*stored)).json();
}

bool has_result_within(store::Sql& sql, const std::string& id, std::int64_t characters) {
  return sql.finds("SELECT 1 FROM results WHERE call_id = ? AND LENGTH(result) <= ?",
                   {id, characters});
}

json::Raw screen_state(store::Sql& sql, const std::string& id) {
  return store::unseal(sql, "screen of " + id,
                       only(sql.texts("SELECT screen_state FROM calls WHERE id = ?", {id})))
      .json();
}

std::optional<Call> numbered(store::Sql& sql, const std::string& scope, std::int64_t position) {
  return store::first_of(where(
      sql, "scope_id = ? AND position = ? AND purpose IN ('card', 'outside')", {scope, position}));
}

std::vector<std::string> secrets_in(store::Sql& sql, const std::string& scope) {
  std::set<std::string> secrets;
  for (const Call& call :
       where(sql, "scope_id = ? AND arguments LIKE ? ESCAPE '!'", {scope, store::like_sealed})) {
    // Vitrine's own tools take whole arguments as one secret, which would mask harmless text.
    if (access::is_host_tool(call.tool)) continue;
    const audit::Redaction redaction = call.redaction();
    secrets.insert(redaction.secrets().begin(), redaction.secrets().end());
  }
  return {secrets.begin(), secrets.end()};
}

std::vector<Call> cards_and_open_calls(store::Sql& sql, const std::string& scope) {
  return where(sql,
               "scope_id = ? AND (purpose = 'card' OR (purpose = 'app' AND state IN "
               "('pending', 'running', 'unknown')) OR approver_role IS NOT NULL)",
               {scope});
}

std::vector<Call> changed_after(store::Sql& sql, const std::string& scope, std::int64_t revision) {
  return where(sql, "scope_id = ? AND revision > ? AND purpose IN ('card', 'app')",
               {scope, revision});
}

std::vector<Call> open_in(store::Sql& sql, const std::string& scope) {
  return where(sql, "scope_id = ? AND state IN ('preparing', 'pending', 'awaiting', 'running')",
               {scope});
}

std::vector<Call> open_of(store::Sql& sql, const std::string& user) {
  return where(sql, "state IN ('preparing', 'pending', 'awaiting', 'running') AND user_id = ?",
               {user});
}

std::vector<Call> pending(store::Sql& sql) {
  return where(sql, "state = 'pending'", {});
}

std::vector<Call> pending_in_view(store::Sql& sql, const std::string& view) {
  return where(sql, "state = 'pending' AND view_id = ?", {view});
}

std::int64_t count_open_in_view(store::Sql& sql, const std::string& view) {
  return sql.integer(
      "SELECT COUNT(*) FROM calls WHERE state IN ('pending', 'running') AND view_id = ?", {view});
}

void renew_lease(store::Sql& sql, const std::string& id) {
  sql.run("UPDATE calls SET lease_until = ? WHERE id = ? AND state = 'running'",
          {base::from_now(lease_time), id});
}

void end_lease(store::Sql& sql, const std::string& id) {
  sql.run("UPDATE calls SET lease_until = ? WHERE id = ? AND state = 'running'",
          {base::now() - 1, id});
}

bool has_lease_before(store::Sql& sql, const std::string& id, base::Timestamp time) {
  return sql.integer(
             "SELECT COUNT(*) FROM calls WHERE id = ? AND state = 'running' AND lease_until < ?",
             {id, time}) > 0;
}

std::vector<Call> with_lease_before(store::Sql& sql, base::Timestamp time) {
  return where(sql, fmt::format("state = 'running' AND lease_until < ? AND NOT {}", is_job),
               {time});
}

std::vector<Call> jobs_with_lease_before(store::Sql& sql, base::Timestamp time) {
  return where(sql, fmt::format("state = 'running' AND lease_until < ? AND {}", is_job), {time});
}

void ask_to_stop(store::Sql& sql, const std::string& id) {
  sql.run("UPDATE calls SET stop_requested = 1 WHERE id = ?", {id});
}

std::vector<std::string> asked_to_stop(store::Sql& sql) {
  return sql.texts("SELECT id FROM calls WHERE state = 'running' AND stop_requested = 1");
}

void set_kept(store::Sql& sql, const std::string& id, bool is_kept) {
  sql.run("UPDATE calls SET is_kept = ? WHERE id = ?", {is_kept, id});
}

bool remove_finished_without_card(store::Sql& sql, base::Timestamp before) {
  constexpr std::int64_t batch = 100;
  return std::ssize(sql.run(
             "DELETE FROM calls WHERE id IN (SELECT id FROM calls "
             "WHERE purpose <> 'card' AND created_at < ? AND is_kept = 0 "
             "AND state NOT IN ('preparing', 'pending', 'awaiting', 'running') "
             "AND NOT (purpose = 'app' AND state = 'unknown') AND COALESCE(approvable_until, 0) < "
             "? "
             "AND NOT EXISTS (SELECT 1 FROM jobs WHERE call_id = calls.id AND updated_at >= ?) "
             "LIMIT ?) RETURNING 1",
             {before, before, before, batch})) == batch;
}

void remove(store::Sql& sql, const std::string& id) {
  sql.run("DELETE FROM calls WHERE id = ?", {id});
}

void remove_all_in(store::Sql& sql, const std::string& scope) {
  sql.run("DELETE FROM calls WHERE scope_id = ?", {scope});
}

void remove_cards_before(store::Sql& sql, const std::string& scope, base::Timestamp before) {
  sql.run(
      "DELETE FROM calls WHERE scope_id = ? AND purpose = 'card' AND created_at < ? "
      "AND state NOT IN ('preparing', 'pending', 'awaiting', 'running')",
      {scope, before});
}

void upgrade_all(store::Sql& sql) {
  store::for_each_key(sql, "calls", "id", [&](const std::string& id) {
    Call call = get(sql, id);
    make_findable(sql, call);
    const audit::Redaction redaction = call.redaction();
    if (!redaction.has_secrets()) return;
    make_storable(call.outcome, redaction);
    sql.run("UPDATE calls SET arguments = ?, message = ?, progress = 'null' WHERE id = ?",
            {sealed_arguments(sql, call, redaction), call.outcome.message, id});
    for (std::string& old :
         sql.texts("DELETE FROM results WHERE call_id = ? RETURNING result", {id}))
      save_result(sql, id, store::unseal(sql, "result of " + id, std::move(old)).json());
  });
}

std::vector<Call> newest(store::Sql& sql, const std::string& user, const std::string& server,
                         const std::string& tool, std::size_t count) {
  // Each half has an index.
  const auto half = [](std::string_view purpose) {
    return fmt::format("SELECT {} FROM calls WHERE user_id = ? AND server = ? AND {}", columns,
                       purpose);
  };
  const std::string last = fmt::format(" ORDER BY created_at DESC LIMIT {}", count);
  const auto reader = std::bind_front(read, std::cref(sql));
  if (tool.empty()) return sql.all(half("purpose = 'card'") + last, {user, server}, reader);
  return sql.all(half("purpose = 'card' AND tool = ? UNION ALL ") +
                     half("purpose <> 'card' AND tool = ?") + last,
                 {user, server, tool, user, server, tool}, reader);
}

}  // namespace vitrine::calls::call_rows
