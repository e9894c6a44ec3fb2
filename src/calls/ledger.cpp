#include "calls/ledger.hpp"

#include "access/people/users.hpp"
#include "audit/intents.hpp"
#include "calls/call_rows.hpp"
#include "calls/drafts.hpp"
#include "calls/preparing.hpp"
#include "calls/questions.hpp"
#include "calls/referrals.hpp"
#include "upstream/pins/pin_rows.hpp"

namespace vitrine::calls::ledger {
namespace {

audit::Record record_of(store::Sql& sql, const Call& call) {
  using base::name_of;
  const std::optional<std::string_view> none;
  const auto& [scope, user, place, owner] = call.scope;
  const access::Caller& caller = call.caller;
  const json::Raw& tool = call.target.definition;
  const std::optional<Referral>& referral = call.referral;
  return {.call = call.id,
          .replaces = call.replaces,
          .replaced_by = call.outcome.replaced_by,
          .draft = call.draft,
          .user = user,
          .conversation = owner == access::Owner::conversation ? std::string_view(scope) : none,
          .profile = place.profile,
          .system = place.system,
          .message = caller.message,
          .origin = name_of(caller.origin),
          .client = caller.client,
          .view = caller.view,
          .card = caller.card,
          .template_hash = caller.template_hash,
          .server = call.server,
          .tool = call.tool,
          .effect = tool.is_null() ? none : name_of(config::counted_as(call.target.effect)),
          .arguments = call.arguments,
          .input_schema = tool.is_null() && !call.server.empty()
                              ? upstream::pinned_schemas(sql, call.tool)
                              : tool["inputSchema"],
          .decision = call.verdict.decision,
          .reason = call.verdict.reason,
          .outcome = name_of(call.state()),
          .cause = call.outcome.cause,
          .detail = call.outcome.message,
          .duration_ms = call.outcome.duration_ms,
          .approver_role = referral ? std::string_view(referral->role) : none,
          .approver = referral && referral->approver ? std::string_view(*referral->approver) : none,
          .approver_reason = referral ? std::string_view(referral->reason) : ""};
}

void record(store::Sql& sql, const Call& call) {
  audit::append(sql, record_of(sql, call));
}

}  // namespace

void admit(store::Transaction& transaction, Call& call) {
  call.outcome.state = call.verdict.waits() ? State::pending : State::running;
  if (call.is_rowless) {
    if (needs_intent(call)) record_rowless(transaction.sql, std::array<const Call*, 1>{&call});
    return;
  }
  if (call.verdict.is_referred()) referrals::open(transaction, call);
  if (call.verdict.runs() && call.draft) drafts::commit(transaction.sql, call, *call.draft);
  call_rows::save(transaction, call);
  referrals::save(transaction, call);
  if (call.verdict.waits() || needs_intent(call)) record(transaction.sql, call);
}

bool needs_intent(const Call& call) {
  const audit::Decision decision = call.verdict.decision;
  return call.target.effect != config::Effect::read || decision == audit::Decision::approved ||
         decision == audit::Decision::edited;
}

void record_rowless(store::Sql& sql, std::span<const Call* const> calls) {
  std::vector<audit::Record> records;
  records.reserve(calls.size());
  for (const Call* call : calls) {
    audit::Record& record = records.emplace_back(record_of(sql, *call));
    record.fingerprint = call->target.fingerprint;
    record.is_intent = call->state() == State::running;
  }
  audit::append(sql, records);
}

void give_row(store::Transaction& transaction, Call call) {
  store::Sql& sql = transaction.sql;
  if (call_rows::exists(sql, call.id)) return;
  access::scopes::enter(sql, call.scope, call.caller);
  call_rows::save(transaction, call);
  // Disabling a user stops the calls that have rows.
  const auto user = access::users::find(sql, call.scope.user);
  if (user && user->disabled) call_rows::ask_to_stop(sql, call.id);
}

void end(store::Transaction& transaction, Call& call, Outcome outcome) {
  const State before = std::exchange(call.outcome, std::move(outcome)).state;
  if (before == State::running) {
    if (call.purpose != Purpose::outside) question_rows::close_all_of(transaction, call);
    if (call.draft && call.changed_nothing()) drafts::reopen(transaction.sql, *call.draft);
  }
  if (before != State::preparing) record(transaction.sql, call);
  call_rows::save_end(transaction, call);
  referrals::save(transaction, call);
}

void cancel(store::Transaction& transaction, Call& call, const Reason& cause) {
  if (call.state() == State::running) {
    call_rows::ask_to_stop(transaction.sql, call.id);
  } else if (call.is_open()) {
    end(transaction, call, {State::cancelled, cause});
  }
}

void refuse(store::Transaction& transaction, Call call, const Reason& cause) {
  call.verdict = {audit::Decision::refused};
  call.outcome = {State::refused, cause};
  record(transaction.sql, call);
  preparing::end(transaction, call.id, {State::failed, cause});
}

State state_when_cut_off(const Call& call, State for_a_read) {
  return call.target.effect == config::Effect::read ? for_a_read : State::unknown;
}

bool sweep(store::Transaction& transaction, base::Timestamp now,
           const std::set<std::string>& in_flight) {
  using namespace std::chrono_literals;
  constexpr async::Duration app_call_waits = 30min;
  constexpr async::Duration app_call_kept = 24h;

  for (Call& call : call_rows::with_lease_before(transaction.sql, now)) {
    if (in_flight.contains(call.id)) continue;
    end(transaction, call, {state_when_cut_off(call, State::failed), reasons::process_stopped()});
  }
  for (Call& call : call_rows::pending(transaction.sql)) {
    const async::Duration waits = call.caller.view ? app_call_waits : drafts::lifetime;
    const bool expires = call.caller.view || call.caller.origin == access::Origin::outside;
    if (expires && call.created_at < now - waits.count())
      cancel(transaction, call, reasons::nobody_decided());
  }
  for (Call& call : referrals::expired(transaction.sql, now))
    cancel(transaction, call, reasons::approval_expired(call.referral->role));

  const auto fate_of = [&](const std::string& call) {
    using enum audit::intents::Fate;
    if (call_rows::exists(transaction.sql, call)) return in_other_hands;
    return in_flight.contains(call) ? not_yet_known : abandoned;
  };
  const bool has_more_intents = audit::intents::settle(
      transaction.sql, {now, call_rows::lease_time, fate_of, base::name_of(State::unknown),
                        reasons::process_stopped()});
  return call_rows::remove_finished_without_card(transaction.sql, now - app_call_kept.count()) ||
         has_more_intents;
}

}  // namespace vitrine::calls::ledger
