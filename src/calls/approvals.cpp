#include "calls/approvals.hpp"

#include "calls/call_rows.hpp"
#include "calls/ledger.hpp"

namespace vitrine::calls {
namespace {

using enum Refusal::Kind;

// The call still waits, and the user can answer again.
class AskAgain : public Refusal {
 public:
  using Refusal::Refusal;
};

Call get_pending(store::Sql& sql, const std::string& user, const std::string& id) {
  Call call = call_rows::get_own(sql, user, id);
  if (call.state() != State::pending) throw Refusal(reasons::no_longer_waits());
  return call;
}

// A read needs no approval, so no call of its tool has to go on waiting, whatever its arguments.
std::vector<Call> waiting_for_tool(store::Sql& sql, const Call& call) {
  std::vector<Call> waiting = call_rows::open_in(sql, call.scope.id);
  std::erase_if(waiting, [&](const Call& other) {
    return other.state() != State::pending || other.server != call.server ||
           other.tool != call.tool;
  });
  return waiting;
}

// An app that polls has usually asked the same again before the user answers.
std::vector<Call> twins_of(store::Sql& sql, const Call& call) {
  if (!call.caller.view) return {};
  std::vector<Call> waiting = call_rows::pending_in_view(sql, *call.caller.view);
  std::erase_if(waiting, [&](const Call& other) {
    return other.tool != call.tool || other.arguments.text() != call.arguments.text();
  });
  return waiting;
}

Call edited_copy(const Call& asked, const std::string& arguments) {
  Call call =
      Call::of({asked.scope, asked.caller, asked.server, asked.tool, arguments, asked.purpose});
  call.draft = asked.draft;
  call.replaces = asked.id;
  call.verdict = asked.verdict;
  return call;
}

void record_approval(store::Transaction& transaction, Call& call, const Checked& checked,
                     std::optional<access::Reach> grant) {
  Call asked = get_pending(transaction.sql, call.scope.user, call.replaces.value_or(call.id));
  if (call.replaces) {
    ledger::end(transaction, asked, {.state = State::replaced, .replaced_by = call.id});
    for (Call& twin : twins_of(transaction.sql, asked))
      ledger::cancel(transaction, twin, reasons::arguments_changed());
  }
  if (grant) {
    const auto offered = access::grants::on_offer(call.caller, call.target.effect, call.verdict);
    const bool is_of_call = grant == access::Reach::call;
    if (is_of_call ? !checked.may_mark(call) : std::ranges::count(offered, *grant) == 0)
      throw AskAgain(reasons::grant_not_on_offer());
    access::grants::give(transaction.sql, checked.use_by(call), *grant);
    if (is_of_call) call.verdict.reason = reasons::marked_as_read();
  }
  call.verdict.decision = call.replaces ? audit::Decision::edited : audit::Decision::approved;
  const access::Verdict now = checked.verdict_once_agreed(call, transaction.sql);
  if (now.refuses()) throw Refusal(now.reason);
  if (now.is_referred()) call.verdict = now;
  ledger::admit(transaction, call);
}

}  // namespace

Task<Admission> Approvals::approve(const std::string& user, const std::string& id,
                                   Approval approval, Channel channel) {
  const Call asked =
      co_await database_.read([&](store::Sql& sql) { return get_pending(sql, user, id); });
  if (asked.lacks_secrets) throw Refusal(reasons::secrets_under_another_key());
  const std::string arguments =
      approval.edited_arguments.value_or(std::string(asked.arguments.text()));
  Call call = arguments == asked.arguments.text() ? asked : edited_copy(asked, arguments);

  std::optional<Refusal> refusal;
  try {
    Checked checked = co_await check_again(asked, call, arguments);
    if (approval.mark) co_await mark_tool(call, checked, *approval.mark);
    std::vector<Call> twins;
    co_await database_.write([&](store::Transaction& transaction) {
      record_approval(transaction, call, checked, approval.grant);
      // A grant is for later calls. Of those that wait, it releases only what the user has just
      // seen.
      const bool is_milder = call.target.effect < asked.target.effect;
      if (is_milder && call.target.effect == config::Effect::read &&
          call.purpose != Purpose::outside) {
        twins = waiting_for_tool(transaction.sql, call);
      } else if (is_milder || approval.grant) {
        twins = twins_of(transaction.sql, call);
      }
    });
    if (call.verdict.is_referred()) co_return Waiting{std::move(call)};
    Running running =
        gate_.dispatcher_.start(Call(call), std::move(checked.route), std::move(channel));
    for (const Call& twin : twins) co_await release(twin);
    co_return running;
  } catch (const AskAgain&) {
    throw;
  } catch (const Refusal& caught) {
    refusal = caught;
  }
  co_await note_refusal(asked, call, *refusal);
  throw Refusal(*refusal);
}

Task<> Approvals::note_refusal(const Call& asked, const Call& call, const Refusal& refusal) {
  const Refusal::Kind kind = refusal.kind();
  if (kind != already_decided) co_await gate_.refuse(call, refusal.reason());
  // Another process may have the server that an outside host's call was meant for.
  const config::ServerSettings* here =
      catalogue_.settings_of(asked.scope.place.system, asked.server);
  const bool is_elsewhere = asked.caller.origin == access::Origin::outside &&
                            (!here || here->fingerprint() != asked.target.fingerprint);
  if (is_elsewhere || (kind != forbidden && kind != not_found && kind != already_decided))
    co_return;
  co_await database_.write([&](store::Transaction& transaction) {
    std::optional<Call> waiting = call_rows::find(transaction.sql, asked.id);
    if (!waiting || waiting->state() != State::pending) return;
    waiting->verdict.decision = audit::Decision::refused;
    ledger::end(transaction, *waiting, {State::failed, refusal.reason()});
  });
}

// The server may have changed while the call waited, and the user agreed only to what was shown.
Task<Checked> Approvals::check_again(const Call& asked, Call& call, std::string arguments) {
  Checked checked = co_await gate_.checker().check(call, arguments);
  const access::Verdict now = checked.verdict_on(call);
  if (now.refuses() && now.reason.kind() != invalid) throw Refusal(now.reason);
  if (call.target.fingerprint != asked.target.fingerprint)
    throw Refusal(reasons::meant_for_another_server(call.server));

  const bool is_graver =
      config::counted_as(call.target.effect) > config::counted_as(asked.target.effect);
  if (!is_graver && upstream::is_same_definition(call.target.definition, asked.target.definition)) {
    if (now.refuses()) throw checked.refusal(now);
    call.verdict.needs_confirmation = now.needs_confirmation;
    if (call.verdict.reason.empty()) call.verdict.reason = now.reason;
    co_return checked;
  }
  co_await database_.write([&](store::Transaction& transaction) {
    Call waiting = get_pending(transaction.sql, asked.scope.user, asked.id);
    waiting.target = call.target;
    ledger::admit(transaction, waiting);
  });
  throw AskAgain(is_graver ? reasons::graver_while_waiting(base::name_of(call.target.effect))
                           : reasons::changed_while_waiting());
}

Task<> Approvals::mark_tool(Call& call, const Checked& checked, config::Effect effect) {
  if (!checked.access.person().is_admin()) throw AskAgain(reasons::only_admins_mark());
  if (call.target.effect == effect) co_return;
  if (call.target.effect != config::Effect::unmarked) throw AskAgain(reasons::marked_meanwhile());
  const config::ServerSettings server = checked.route.server->settings();
  co_await database_.write([&](store::Transaction& transaction) {
    upstream::marks::set(transaction, call.scope.user, server, *checked.route.tool, effect);
  });
  co_await catalogue_.catch_up();
  call.target.effect = effect;
}

Task<> Approvals::release(const Call& twin) try {
  Call call = twin;
  Checked checked = co_await check_again(twin, call, std::string(call.arguments.text()));
  co_await database_.write([&](store::Transaction& transaction) {
    get_pending(transaction.sql, call.scope.user, call.id);
    // It was counted towards the rate limits when it came.
    const access::Use use = checked.use_by(call);
    call.verdict =
        access::decide({call.caller, call.server},
                       {.access = checked.access,
                        .tool = *checked.route.tool,
                        .is_granted = access::grants::cover(transaction.sql, use),
                        .is_marked_read = access::grants::mark_as_read(transaction.sql, use)});
    if (call.verdict.runs()) ledger::admit(transaction, call);
  });
  if (call.verdict.runs()) gate_.dispatcher_.start(Call(call), std::move(checked.route), {});
} catch (const Refusal&) {
  co_return;  // It was decided meanwhile, or it stays on the sheet.
}

Task<Call> Approvals::deny(const std::string& user, const std::string& id) {
  co_return co_await database_.write([&](store::Transaction& transaction) {
    Call call = get_pending(transaction.sql, user, id);
    call.verdict.decision = audit::Decision::denied;
    ledger::end(transaction, call, {State::denied});
    return call;
  });
}

}  // namespace vitrine::calls
