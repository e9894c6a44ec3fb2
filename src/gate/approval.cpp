// The half of Gate that takes the user's answer to a call that waits.
#include <fmt/core.h>

#include "gate/call_rows.hpp"
#include "gate/gate.hpp"

namespace vitrine::gate {
namespace {

using enum Refusal::Kind;

Call get_pending(store::Sql& sql, const std::string& user, const std::string& id) {
  Call call = call_rows::get_own(sql, user, id);
  if (call.state == State::pending) return call;
  throw Refusal(already_decided, "This call no longer waits for a decision.");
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

void give_grant(store::Sql& sql, const Call& call, std::optional<GrantScope> scope) {
  if (!scope) return;
  if (std::ranges::count(grants::scopes_for(call), *scope) == 0) {
    throw Refusal(forbidden, "That grant cannot be given for this call.");
  }
  grants::give(sql, call, *scope);
}

}  // namespace

Task<Call> Gate::approve(const std::string& user, const std::string& id, const Approval& approval) {
  const Call asked =
      co_await database_.read([&](store::Sql& sql) { return get_pending(sql, user, id); });
  const bool edited =
      approval.edited_arguments && *approval.edited_arguments != asked.arguments.text();
  const Call running = edited ? co_await approve_edited(asked, approval)
                              : co_await approve_as_asked(asked, Decision::approved, approval);
  if (approval.grant) co_await release_twins(running);
  co_return running;
}

// The server may have changed while the call waited, and the user agreed only to what was shown.
Task<Checked> Gate::check_again(const Call& asked, Call& call, const std::string& arguments) {
  const Checked checked = co_await check_or_audit(call, arguments);
  if (call.server_fingerprint != asked.server_fingerprint) {
    co_await refuse(call,
                    Refusal(forbidden, fmt::format("This call was meant for another server named "
                                                   "{}, with another command line, folder or URL.",
                                                   call.server)));
  }
  if (call.effect <= asked.effect && call.definition.text() == asked.definition.text())
    co_return checked;
  co_await database_.write([&](store::Transaction& transaction) {
    Call waiting = get_pending(transaction.sql, asked.caller.user, asked.id);
    waiting.effect = call.effect;
    waiting.definition = call.definition;
    ledger_.admit(transaction, waiting, Decision::asked);
  });
  throw Refusal(forbidden,
                call.effect > asked.effect
                    ? fmt::format("The tool has become {} while this call waited. Look again.",
                                  base::name_of(call.effect))
                    : "The tool has changed while this call waited. Look again.");
}

Task<Call> Gate::approve_as_asked(const Call& asked, Decision decision, const Approval& approval) {
  Call call = asked;
  const Checked checked = co_await check_again(asked, call, std::string(call.arguments.text()));
  co_await database_.write([&](store::Transaction& transaction) {
    get_pending(transaction.sql, call.caller.user, call.id);
    if (decision == Decision::granted && !grants::cover(transaction.sql, call)) {
      throw Refusal(forbidden, "No grant covers this call any more.");
    }
    give_grant(transaction.sql, call, approval.grant);
    ledger_.admit(transaction, call, decision);
  });
  dispatch(call, checked.route, approval.line, approval.trace);
  co_return call;
}

Task<Call> Gate::approve_edited(const Call& asked, const Approval& approval) {
  Call call = Call::make(asked.caller, asked.server, asked.tool, *approval.edited_arguments);
  call.purpose = asked.purpose;
  call.draft = asked.draft;
  call.replaces = asked.id;
  call.reason = asked.reason;
  const Checked checked = co_await check_again(asked, call, *approval.edited_arguments);
  co_await database_.write([&](store::Transaction& transaction) {
    Call replaced = get_pending(transaction.sql, asked.caller.user, asked.id);
    replaced.replaced_by = call.id;
    ledger_.end(transaction, replaced, State::replaced);
    for (Call& twin : twins_of(transaction.sql, asked)) {
      ledger_.end(transaction, twin, State::cancelled, "The user changed the arguments.");
    }
    give_grant(transaction.sql, call, approval.grant);
    ledger_.admit(transaction, call, Decision::edited);
  });
  dispatch(call, checked.route, approval.line, approval.trace);
  co_return call;
}

// A grant is for later calls. Of those that wait, it releases only what the user has just seen.
Task<> Gate::release_twins(const Call& approved) {
  const std::vector<Call> twins =
      co_await database_.read([&](store::Sql& sql) { return twins_of(sql, approved); });
  for (const Call& twin : twins) {
    try {
      co_await approve_as_asked(twin, Decision::granted, {});
    } catch (const Refusal&) {
      continue;  // It was decided meanwhile, or it stays on the sheet.
    }
  }
}

Task<Call> Gate::deny(const std::string& user, const std::string& id) {
  co_return co_await database_.write([&](store::Transaction& transaction) {
    Call call = get_pending(transaction.sql, user, id);
    call.decision = Decision::denied;
    ledger_.end(transaction, call, State::denied);
    return call;
  });
}

}  // namespace vitrine::gate
