#include "gateway/tools/confirmation.hpp"

#include "base/text.hpp"
#include "calls/call_rows.hpp"
#include "calls/ledger.hpp"
#include "calls/referrals.hpp"
#include "gateway/presentation.hpp"
#include "gateway/tools/draft_states.hpp"
#include "gateway/tools/own_tools.hpp"
#include "gateway/tools/referred_calls.hpp"
#include "gateway/tools/tool_results.hpp"
#include "results/blocks.hpp"

namespace vitrine::gateway {
namespace {

// A question must show all of the arguments, and more than this cannot be read in one.
constexpr std::size_t max_question_bytes = 4000;

json::Raw not_yet(const std::string& next) {
  return json::object({{"content", results::text_content("Nothing has happened yet. " + next)}});
}

json::Raw question_about(const calls::Call& call) {
  std::string message = fmt::format("Run {} on {}?", base::escape_controls(call.tool), call.server);
  for (const auto& [name, value] : call.arguments.members()) {
    message += fmt::format("\n{}: {}", base::escape_controls(name), value.text());
  }
  if (call.verdict.approvers) {
    message +=
        fmt::format("\nIt runs only once another person with the role {} has approved it too.",
                    call.verdict.approvers->role);
  }
  // A client that accepts a form with no fields by itself does not tick this.
  const json::Raw schema = json::Raw::parse(
      R"({"type": "object", "required": ["confirm"], "properties": {"confirm": {"type": "boolean", "title": "Yes, run it", "default": false}}})");
  return json::object({{"message", message}, {"requestedSchema", schema}});
}

Task<json::Raw> ask_by_draft(Exchange& exchange, const calls::Call& pending) {
  const calls::Draft made =
      co_await exchange.services.database.write([&](store::Transaction& transaction) {
        return calls::drafts::of_result(transaction.sql, pending,
                                        std::string(calls::drafts::the_call_itself));
      });
  const json::Raw result = not_yet(
      "This call needs the user's confirmation, and is now on their screen as a draft. "
      "It runs only if they confirm it there. Do not call it again." +
      about_second_person(pending));
  json::Raw draft = made.to_json().with("argumentsJson", json::to_raw(pending.arguments.text()));
  if (const auto& approvers = pending.verdict.approvers)
    draft = draft.with("approverRole", json::to_raw(approvers->role));
  const library::Guide guide = co_await exchange.options.guides->of(pending);
  co_return co_await exchange.services.workers.run([&] {
    const json::Raw gateway = Pattern::of(pending, *exchange.index).descriptor["gateway"];
    return for_screen(
        result,
        guide.describe(pending.target.definition, pending.target.effect).with("gateway", gateway),
        draft);
  });
}

Task<json::Raw> ask_by_question(Exchange& exchange, const calls::Call& pending) {
  const mcp::RequestOptions& client = *exchange.channel.options;
  const calls::Services& services = exchange.services;
  const std::string& user = pending.scope.user;
  const json::Value answer =
      (co_await client.respondent.elicit(question_about(pending), client.stop)).value();
  if (answer["action"].string() == "accept" && answer["content"]["confirm"].is_true())
    co_return co_await result_of(
        exchange, co_await services.approvals.approve(user, pending.id, {}, exchange.channel));
  co_await (answer["action"].string() == "cancel" ? services.gate.cancel(user, pending.id)
                                                  : services.approvals.deny(user, pending.id));
  co_return results::error_result("The user did not confirm this call, so it did not run.");
}

// An app, or a host that expects the tool's own output, must not take the link for that.
Task<json::Raw> ask_by_link(const Options& options, const calls::Call& pending, bool is_expected) {
  const std::string page = co_await options.put_on_page(pending);
  const json::Raw result = not_yet(
      fmt::format("This call needs the user's approval. Give them this link, where they can "
                  "approve it and see its result: {}/c/{} Do not call it again.{}",
                  options.web_origin, page, about_second_person(pending)));
  co_return is_expected ? result : result.with("isError", json::to_raw(true));
}

// A commit that is known to have changed nothing leaves the draft open, for a call like it.
Task<calls::Call> ask_again(Exchange& exchange, const calls::drafts::Source& source,
                            const calls::Call& failed) {
  const calls::Services& services = exchange.services;
  calls::Request again = exchange.request_for(failed.server, failed.tool, failed.arguments.text());
  again.terms.unless_it_waits = reasons::takes_no_drafts();
  calls::Call next = calls::admitted(co_await services.gate.submit(again));
  const bool is_first = co_await services.database.write([&](store::Transaction& transaction) {
    if (calls::drafts::move(transaction.sql, source, next)) {
      if (next.verdict.approvers) calls::referrals::link(transaction.sql, failed, next);
      return true;
    }
    calls::ledger::cancel(transaction, next, reasons::draft_committed());
    return false;
  });
  if (!is_first) throw Refusal(reasons::draft_committed());
  co_return next;
}

}  // namespace

Task<json::Raw> submit_or_ask(Exchange& exchange, calls::Request&& request,
                              const ToolIndex::Entry& listed, bool can_show_draft) {
  // A model that tries again must not have the user and the approvers asked twice.
  if (listed.confirm && exchange.index->refers) {
    const calls::Call wanted = calls::Call::of(request);
    const auto twin = co_await exchange.services.database.read(
        [&](store::Sql& sql) { return calls::referrals::twin_of(sql, wanted); });
    if (twin) co_return awaiting_result(exchange, *twin);
  }
  // A digest, a draft and the history of a screen's editor hang on the row.
  const upstream::Tool& tool = *listed.tool;
  request.needs_row = tool.takes_code || (exchange.peer.shows_apps() &&
                                          (exchange.options.digest || tool.proposes_drafts));
  const bool can_ask =
      exchange.peer.can_elicit("form") && request.arguments.size() <= max_question_bytes;
  if (!can_show_draft && !can_ask && exchange.options.web_origin.empty())
    request.terms.if_it_waits = reasons::no_way_to_ask();

  calls::Admission admission =
      co_await exchange.services.gate.submit(std::move(request), exchange.channel);
  const auto* waiting = std::get_if<calls::Waiting>(&admission);
  if (!waiting) co_return co_await result_of(exchange, std::move(admission));
  if (can_show_draft) co_return co_await ask_by_draft(exchange, waiting->call);
  if (can_ask) co_return co_await ask_by_question(exchange, waiting->call);
  co_return co_await ask_by_link(exchange.options, waiting->call,
                                 listed.confirm && listed.tool->ui.for_model && !exchange.app);
}

Task<json::Raw> decide_draft(Exchange& exchange, std::string_view tool, json::Raw arguments) {
  const calls::Services& services = exchange.services;
  const std::string& user = exchange.peer.user;
  const auto refuse = [&](const Reason& cause) {
    return exchange.refuse("", std::string(tool), cause);
  };
  const auto source = co_await services.database.read([&](store::Sql& sql) {
    return calls::drafts::source_of(sql, user, arguments["handle"].value().string());
  });
  const auto is_ours = [&](const upstream::Server& server) {
    return server->name() == source->call.server &&
           server->fingerprint() == source->call.target.fingerprint &&
           source->call.scope.place == exchange.directory.access().place();
  };
  if (!source || std::ranges::none_of(exchange.directory.servers(), is_ours))
    co_await refuse(reasons::no_such_draft());
  if (source->draft.tool != calls::drafts::the_call_itself) {
    const calls::Request request =
        exchange.request_for(source->call.server, std::string(tool), arguments.text());
    co_return co_await result_of(exchange,
                                 co_await services.gate.submit(request, exchange.channel));
  }

  calls::Call call = co_await services.database.read(
      [&](store::Sql& sql) { return calls::call_rows::latest_of(sql, source->call); });
  if (call.state() == calls::State::awaiting) {
    if (tool != own_tools::reject) co_await refuse(reasons::draft_awaits_approval());
    // It may have been approved just now.
    if ((co_await services.gate.cancel(user, call.id)).state() != calls::State::cancelled)
      co_await refuse(reasons::draft_committed());
    co_return results::data_result(json::object({{"state", "rejected"}}));
  }
  if (state_of_call_draft(source->draft, call) == "expired")
    co_await refuse(reasons::draft_expired());
  if (call.outcome.cause == reasons::withdrawn()) co_await refuse(reasons::draft_rejected());
  if (call.changed_nothing()) call = co_await ask_again(exchange, *source, call);
  if (call.state() != calls::State::pending)
    co_await refuse(call.state() == calls::State::denied ? reasons::draft_rejected()
                                                         : reasons::draft_committed());
  if (tool == own_tools::reject) {
    co_await services.approvals.deny(user, call.id);
    co_return results::data_result(json::object({{"state", "rejected"}}));
  }
  const calls::Approval approval{.edited_arguments = arguments["argumentsJson"].value().string()};
  co_return co_await result_of(
      exchange, co_await services.approvals.approve(user, call.id, approval, exchange.channel));
}

}  // namespace vitrine::gateway
