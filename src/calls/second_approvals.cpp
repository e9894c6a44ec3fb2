#include "calls/second_approvals.hpp"

#include "access/approvers.hpp"
#include "audit/log.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "calls/call_rows.hpp"
#include "calls/ledger.hpp"
#include "calls/referrals.hpp"

namespace vitrine::calls {
namespace {

using SharedRules = std::shared_ptr<const config::Rules>;

// It says nothing against the call, which waits on.
class NotYours : public Refusal {
 public:
  using Refusal::Refusal;
};

access::Person as_stored(store::Sql& sql, const std::string& user, const SharedRules& rules) {
  return access::Person::of(user, access::users::find(sql, user), rules);
}

bool still_waits(const Call& call) {
  return call.state() == State::awaiting && call.referral->expires_at > base::now();
}

// To anyone but its user and the holders of its role, there is no such call.
Call get_awaiting(store::Sql& sql, const access::Person& approver, const std::string& id) {
  std::optional<Call> call = call_rows::find(sql, id);
  if (!call || !call->referral) throw NotYours(reasons::no_such_call());
  if (call->scope.user == approver.id) throw NotYours(reasons::approving_oneself());
  if (!access::may_approve(approver, call->referral->role, call->scope.user))
    throw NotYours(reasons::no_such_call());
  if (!still_waits(*call)) throw NotYours(reasons::no_longer_waits());
  return std::move(*call);
}

std::string checked_reason(std::string_view reason) {
  reason = base::trim(reason);
  if (reason.size() > SecondApprovals::max_reason_bytes)
    throw Refusal(reasons::reason_too_long(SecondApprovals::max_reason_bytes));
  return base::valid_utf8(reason);
}

// The approver gets a record of their own too, since the call's are its user's.
void sign(store::Sql& sql, Call& call, const std::string& approver, audit::Decision decision,
          const std::string& reason) {
  Referral& referral = call.referral.value();
  referral.approver = approver;
  referral.reason = reason;
  call.verdict.decision = decision;
  audit::note(
      sql, approver, decision == audit::Decision::denied ? "deny_call" : "approve_call",
      json::object(
          {{"call", call.id}, {"user", call.scope.user}, {"tool", call.tool}, {"reason", reason}}),
      {.system = call.scope.place.system, .server = call.server});
}

// Decides on a call that was read in this transaction, by the users as they are in it. Returns
// whether the call has gone to another role. Where the rule is gone, the role that was asked stays.
bool hold_to_rules(store::Transaction& transaction, Call& call, Checked& checked,
                   const SharedRules& rules) {
  checked.access = {as_stored(transaction.sql, call.scope.user, rules), call.scope.place};
  const access::Verdict now = checked.verdict_once_agreed(call, transaction.sql);
  if (now.refuses()) throw Refusal(now.reason);
  if (!now.approvers || now.approvers->role == call.referral->role) return false;
  call.verdict = now;
  ledger::admit(transaction, call);
  return true;
}

// With no page to put a server's question on, it is declined and does not hold the call up.
Channel channel_for(const Call& call, net::Trace trace) {
  if (call.purpose != Purpose::outside) return {std::move(trace)};
  return {std::move(trace), mcp::RequestOptions{.respondent = {.user = call.scope.user}}};
}

}  // namespace

Task<> SecondApprovals::approve(std::string approver, std::string id, std::string reason,
                                net::Trace trace) const {
  reason = checked_reason(reason);
  SharedRules rules = services_.authority.rules();
  const auto get = [&](store::Sql& sql) {
    return get_awaiting(sql, as_stored(sql, approver, rules), id);
  };
  const Call asked = co_await services_.database.read(get);
  if (asked.lacks_secrets) throw Refusal(reasons::secrets_under_another_key());

  std::optional<Refusal> refusal;
  try {
    Checked checked = co_await check_again(asked);
    rules = services_.authority.rules();
    // Of two approvers, in whatever processes, the second finds that it no longer waits.
    const Call call = co_await services_.database.write([&](store::Transaction& transaction) {
      Call waiting = get(transaction.sql);
      if (hold_to_rules(transaction, waiting, checked, rules)) return waiting;
      sign(transaction.sql, waiting, approver, audit::Decision::approved, reason);
      ledger::admit(transaction, waiting);
      return waiting;
    });
    if (call.state() == State::awaiting)
      throw NotYours(reasons::awaits_another_role(call.referral->role));
    services_.gate.dispatcher_.start(Call(call), std::move(checked.route),
                                     channel_for(call, std::move(trace)));
    co_return;
  } catch (const NotYours&) {
    throw;
  } catch (const Refusal& caught) {
    refusal = caught;
  }
  co_await end_if_hopeless(asked, *refusal);
  throw Refusal(audit::masked(refusal->reason(), asked.redaction().secrets()));
}

Task<> SecondApprovals::deny(std::string approver, std::string id, std::string reason) const {
  reason = checked_reason(reason);
  if (reason.empty()) throw Refusal(reasons::denial_needs_reason());
  const SharedRules rules = services_.authority.rules();
  co_await services_.database.write([&](store::Transaction& transaction) {
    Call call = get_awaiting(transaction.sql, as_stored(transaction.sql, approver, rules), id);
    sign(transaction.sql, call, approver, audit::Decision::denied, reason);
    ledger::end(transaction, call, {State::denied, reasons::denied_by(approver, reason)});
  });
}

Task<> SecondApprovals::review(std::string id) const {
  const auto find = [&](store::Sql& sql) {
    std::optional<Call> call = call_rows::find(sql, id);
    return call && still_waits(*call) && !call->lacks_secrets ? call : std::nullopt;
  };
  const std::optional<Call> asked = co_await services_.database.read(find);
  if (!asked) co_return;
  std::optional<Refusal> refusal;
  try {
    Checked checked = co_await check_again(*asked);
    const SharedRules rules = services_.authority.rules();
    co_await services_.database.write([&](store::Transaction& transaction) {
      if (auto call = find(transaction.sql)) hold_to_rules(transaction, *call, checked, rules);
    });
    co_return;
  } catch (const Refusal& caught) {
    refusal = caught;
  }
  co_await end_if_hopeless(*asked, *refusal);
}

// The user agreed to this tool, as it was defined, on this server.
Task<Checked> SecondApprovals::check_again(const Call& asked) const {
  Call call = asked;
  Checked checked =
      co_await services_.gate.checker().check(call, std::string(asked.arguments.text()));
  if (call.target.fingerprint != asked.target.fingerprint)
    throw Refusal(reasons::meant_for_another_server(call.server));
  if (call.target.effect > asked.target.effect || checked.bad_arguments ||
      !upstream::is_same_definition(call.target.definition, asked.target.definition))
    throw Refusal(reasons::changed_meanwhile());
  co_return checked;
}

Task<> SecondApprovals::end_if_hopeless(const Call& asked, const Refusal& refusal) const {
  using enum Refusal::Kind;
  const Refusal::Kind kind = refusal.kind();
  // Another process may have the server that the call was meant for.
  const config::ServerSettings* here =
      services_.catalogue.settings_of(asked.scope.place.system, asked.server);
  const bool is_elsewhere = !here || here->fingerprint() != asked.target.fingerprint;
  if (is_elsewhere || (kind != forbidden && kind != not_found && kind != already_decided))
    co_return;
  co_await services_.database.write([&](store::Transaction& transaction) {
    std::optional<Call> call = call_rows::find(transaction.sql, asked.id);
    if (!call || call->state() != State::awaiting) return;
    call->verdict.decision = audit::Decision::refused;
    ledger::end(transaction, *call, {State::failed, reasons::not_sent() + refusal.reason()});
  });
}

Task<> keep_referrals_current(Services services) {
  const async::Event changed(services.loop);
  const base::Subscription subscription =
      services.authority.subscribe([changed] { changed.set(); });
  const SecondApprovals approvals(services);
  for (;; co_await changed.wait()) {
    changed.reset();
    try {
      const std::vector<std::string> ids =
          co_await services.database.read([](store::Sql& sql) { return referrals::awaiting(sql); });
      for (const std::string& id : ids) co_await approvals.review(id);
    } catch (const store::StoreError& error) {
      log::error("Cannot review the calls that wait for a second person: {}", error.what());
    }
  }
}

}  // namespace vitrine::calls
