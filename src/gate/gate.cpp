#include "gate/gate.hpp"

#include <fmt/core.h>

#include "base/crypto.hpp"
#include "base/text.hpp"
#include "gate/call_rows.hpp"
#include "gate/housekeeping.hpp"
#include "gate/policy.hpp"
#include "gate/refusal.hpp"

namespace vitrine::gate {
namespace {

using enum Refusal::Kind;

constexpr std::int64_t max_open_calls_per_view = 100;
// Only what is refused can be longer.
constexpr std::size_t max_name_bytes = 1000;

Call new_call(const Caller& caller, std::string_view server, std::string_view tool,
              std::string_view arguments) {
  Call call{.id = base::random_id(),
            .caller = caller,
            .server = base::abbreviate(server, max_name_bytes),
            .tool = base::abbreviate(tool, max_name_bytes),
            .created_at = base::now()};
  try {
    call.arguments = json::Raw::parse(arguments);
  } catch (const json::ParseError&) {
    // The check refuses it. Its text cannot be redacted, so it is not recorded.
    call.arguments = json::Raw();
  }
  return call;
}

Call get_pending(store::Sql& sql, const std::string& user, const std::string& id) {
  Call call = call_rows::get_own(sql, user, id);
  if (call.state == State::pending) return call;
  throw Refusal(already_decided, "This call no longer waits for a decision.");
}

void give_grant(store::Sql& sql, const Call& call, std::optional<GrantScope> scope) {
  if (!scope) return;
  if (std::ranges::count(grants::scopes_for(call), *scope) == 0) {
    throw Refusal(forbidden, "That grant cannot be given for this call.");
  }
  grants::give(sql, call, *scope);
}

// Why the call's view may not make it, if it has one. Both can change while a call is checked.
std::optional<Refusal> objection_to_view(store::Sql& sql, const Caller& caller) {
  if (!caller.view) return std::nullopt;
  if (!view_rows::find(sql, *caller.view)) return Refusal(not_found, "This view is closed.");
  if (call_rows::count_open_in_view(sql, *caller.view) < max_open_calls_per_view)
    return std::nullopt;
  return Refusal(too_many,
                 fmt::format("An app may have {} calls open at once.", max_open_calls_per_view));
}

}  // namespace

Gate::Gate(async::Loop& loop, async::Workers& workers, store::Database& database,
           Catalogue& catalogue)
    : workers_(workers),
      database_(database),
      catalogue_(catalogue),
      dispatcher_(loop, database, catalogue, ledger_),
      views_(database, catalogue, ledger_) {
  loop.spawn(keep_house(loop, database_, ledger_));
}

// Fills in what the catalogue says of the call's tool.
Task<> Gate::check(Call& call, const std::string& arguments) {
  Upstream& server = catalogue_.get(call.server);
  const auto describe = [&] {
    auto tool = server.tools().find(call.tool);
    if (!tool) return tool;
    call.title = tool->title;
    call.effect = tool->effect;
    call.definition = tool->definition;
    return tool;
  };
  describe();  // So that a refusal for a server that is down is redacted by the tool's schema.

  // A person need not sit out the back-off. An app that polls would undo it.
  if (call.caller.origin == Origin::person) server.retry_now();
  co_await server.ready();

  const auto tool = describe();
  if (!tool) {
    throw Refusal(not_found, fmt::format("The server {} has no tool {}.", call.server, call.tool));
  }
  if (!policy::is_visible(*tool, call.caller.origin)) {
    throw Refusal(forbidden,
                  fmt::format("The tool {} is not open to {}.", call.tool,
                              call.caller.origin == Origin::app ? "apps" : "people or models"));
  }
  co_await workers_.run([&] { policy::check_arguments(*tool, arguments); });
}

Task<> Gate::check_or_audit(Call& call, const std::string& arguments) {
  std::optional<Refusal> refusal;
  try {
    co_return co_await check(call, arguments);
  } catch (const Refusal& caught) {
    refusal = caught;
  }
  co_await database_.write(
      [&](store::Transaction& transaction) { ledger_.refuse(transaction, call, refusal->what()); });
  throw Refusal(*refusal);
}

Task<Call> Gate::submit(const Caller& caller, const std::string& server, const std::string& tool,
                        const std::string& arguments) {
  Call call = new_call(caller, server, tool, arguments);
  co_await check_or_audit(call, arguments);

  const auto refusal = co_await database_.write([&](store::Transaction& transaction) {
    auto objection = objection_to_view(transaction.sql, caller);
    if (objection) {
      ledger_.refuse(transaction, call, objection->what());
    } else {
      const bool granted = grants::cover(transaction.sql, call);
      ledger_.admit(transaction, call, policy::decide(caller.origin, call.effect, granted));
    }
    return objection;
  });
  if (refusal) throw Refusal(*refusal);
  if (call.state == State::running) dispatcher_.start(call);
  co_return call;
}

Task<Call> Gate::submit_from_view(const std::string& user, const std::string& view,
                                  const std::string& tool, const std::string& arguments) {
  const View bound =
      co_await database_.read([&](store::Sql& sql) { return view_rows::get_own(sql, user, view); });
  const Caller caller{.user = bound.user,
                      .conversation = bound.conversation,
                      .origin = Origin::app,
                      .view = bound.id,
                      .card = bound.card,
                      .template_hash = bound.template_hash};
  co_return co_await submit(caller, bound.server, tool, arguments);
}

Task<Call> Gate::approve(const std::string& user, const std::string& id, const Approval& approval) {
  const Call asked =
      co_await database_.read([&](store::Sql& sql) { return get_pending(sql, user, id); });
  const bool edited =
      approval.edited_arguments && *approval.edited_arguments != asked.arguments.text();
  const Call running = edited
                           ? co_await approve_edited(asked, approval)
                           : co_await approve_as_asked(asked, Decision::approved, approval.grant);
  if (approval.grant) co_await release_granted(running);
  co_return running;
}

// The call is checked again, since its server may have changed while it waited.
Task<Call> Gate::approve_as_asked(Call call, Decision decision, std::optional<GrantScope> grant) {
  co_await check(call, std::string(call.arguments.text()));
  co_await database_.write([&](store::Transaction& transaction) {
    get_pending(transaction.sql, call.caller.user, call.id);
    if (decision == Decision::granted && !grants::cover(transaction.sql, call)) {
      throw Refusal(forbidden, "No grant covers this call any more.");
    }
    give_grant(transaction.sql, call, grant);
    ledger_.admit(transaction, call, decision);
  });
  dispatcher_.start(call);
  co_return call;
}

Task<Call> Gate::approve_edited(const Call& asked, const Approval& approval) {
  Call call = new_call(asked.caller, asked.server, asked.tool, *approval.edited_arguments);
  call.replaces = asked.id;
  co_await check_or_audit(call, *approval.edited_arguments);
  co_await database_.write([&](store::Transaction& transaction) {
    Call replaced = get_pending(transaction.sql, asked.caller.user, asked.id);
    replaced.replaced_by = call.id;
    ledger_.end(transaction, replaced, State::replaced);
    give_grant(transaction.sql, call, approval.grant);
    ledger_.admit(transaction, call, Decision::edited);
  });
  dispatcher_.start(call);
  co_return call;
}

// An app that polls has usually asked again before the user answers.
Task<> Gate::release_granted(Call approved) {
  const std::vector<Call> covered = co_await database_.read([&](store::Sql& sql) {
    std::vector<Call> pending = call_rows::in_state(sql, State::pending);
    std::erase_if(pending, [&](const Call& call) {
      return call.caller.user != approved.caller.user || !grants::cover(sql, call);
    });
    return pending;
  });
  for (const Call& call : covered) {
    try {
      co_await approve_as_asked(call, Decision::granted, std::nullopt);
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

Task<Call> Gate::cancel(const std::string& user, const std::string& id) {
  co_return co_await database_.write([&](store::Transaction& transaction) {
    Call call = call_rows::get_own(transaction.sql, user, id);
    if (call.state == State::pending) {
      ledger_.end(transaction, call, State::cancelled, "The call was cancelled.");
    } else if (call.state == State::running) {
      call.stop_requested = true;
      call_rows::save(transaction, call);
    }
    return call;
  });
}

}  // namespace vitrine::gate
