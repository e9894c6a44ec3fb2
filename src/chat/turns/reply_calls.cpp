#include "chat/turns/reply_calls.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "chat/results/digest.hpp"
#include "chat/turns/briefing.hpp"
#include "chat/turns/toolbox.hpp"
#include "gate/call_rows.hpp"
#include "json/write.hpp"

namespace vitrine::chat {
namespace {

using gate::State;

// The call that took this one's place, if the user edited it.
std::optional<gate::Call> latest(store::Sql& sql, const std::string& id) {
  std::optional<gate::Call> call = gate::call_rows::find(sql, id);
  while (call && call->replaced_by) call = gate::call_rows::find(sql, *call->replaced_by);
  return call;
}

Task<> submit(const Lease& lease, const ReplyCall& call) {
  const auto prepared = co_await lease.database.read(
      [&](store::Sql& sql) { return gate::call_rows::find(sql, call.call); });
  if (!prepared || prepared->state != State::preparing) co_return;

  std::string arguments = base::trim(call.said.arguments).empty() ? "{}" : call.said.arguments;
  if (!call.view.empty()) {
    arguments =
        json::object({{"view", call.view}, {"tool", call.tool}, {"argumentsJson", arguments}})
            .text();
  }
  const gate::Gate::Request request{.server = prepared->server,
                                    .tool = prepared->tool,
                                    .arguments = arguments,
                                    .purpose = prepared->purpose,
                                    .prepared = prepared->id};
  try {
    co_await lease.gate.submit(lease.caller(), request);
  } catch (const gate::Refusal&) {
    co_return;  // The call's row says why.
  }
}

std::string why_no_result(const gate::Call& call) {
  if (call.state == State::denied) {
    return "The user denied this call, so it did not run. Do not try it again unless they ask.";
  }
  if (call.state == State::unknown) {
    return call.message + " It is not known whether it took effect. Check before you try it again.";
  }
  return call.message;
}

// Returns the id of the card whose outcome it has read, if any.
std::optional<std::string> read_outcome(store::Sql& sql, ReplyCall& into) {
  const std::optional<gate::Call> call = latest(sql, into.call);
  if (!call) {
    into.result = {into.call.empty() ? fmt::format("There is no tool {}.", into.said.name)
                                     : "The call was cancelled.",
                   true};
    return std::nullopt;
  }
  into.result = {.is_error = call->state != State::done};
  std::string& text = into.result->text;
  if (call->replaces) {
    text = fmt::format("The user changed the arguments. The call ran with: {}\n",
                       base::abbreviate(call->arguments.text(), whole_result_bytes));
  }
  if (!call->has_result()) {
    text += why_no_result(*call);
  } else {
    const json::Raw result = gate::call_rows::result(sql, call->id);
    text += result_for_model(*call, result);
    if (call->tool == Toolbox::search_tool) {
      for (const json::Raw& tool : result["structuredContent"]["tools"].elements()) {
        into.found.push_back(tool["name"].value().string());
      }
    }
  }
  return call->has_card() ? std::optional(call->id) : std::nullopt;
}

}  // namespace

Task<> settle_calls(const Lease& lease, Message reply) {
  for (const ReplyCall& call : reply.calls) {
    if (lease.lost.stop_requested()) throw LeaseLost();
    co_await submit(lease, call);
  }
  const auto all_ended = [&](store::Sql& sql) {
    return std::ranges::none_of(reply.calls, [&](const ReplyCall& one) {
      const std::optional<gate::Call> call = latest(sql, one.call);
      return call && call->is_open();
    });
  };
  if (!co_await lease.database.wait_until(reply.conversation, all_ended, lease.lost))
    throw LeaseLost();

  const Briefing told = co_await lease.database.read([&](store::Sql& sql) {
    Briefing read;
    for (ReplyCall& call : reply.calls) {
      if (const auto card = read_outcome(sql, call)) read.results.push_back(*card);
    }
    return read;
  });
  co_await lease.write([&](store::Transaction& transaction, Turn&) {
    message_rows::save(transaction, reply);
    told.mark_told(transaction.sql, reply.id);
  });
}

}  // namespace vitrine::chat
