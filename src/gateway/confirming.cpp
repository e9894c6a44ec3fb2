// The half of ToolCall for a tool that is set to `confirm`. Its call waits in the gate like any
// that needs approval. The user decides on a screen, in an elicitation, or on the web host.
#include <fmt/core.h>

#include "base/crypto.hpp"
#include "base/text.hpp"
#include "chat/conversation_rows.hpp"
#include "chat/message_rows.hpp"
#include "chat/screen_support.hpp"
#include "gate/call_rows.hpp"
#include "gateway/dressing.hpp"
#include "gateway/own_tools.hpp"
#include "gateway/tool_calls.hpp"
#include "json/write.hpp"

namespace vitrine::gateway {
namespace {

// A question must show all of the arguments, and more than this cannot be read in one.
constexpr std::size_t max_question_bytes = 4000;

json::Raw not_yet(const std::string& next) {
  return json::object(
      {{"content", chat::Message::text_content("Nothing has happened yet. " + next)}});
}

gate::Gate::Request waiting(const ToolIndex::Entry& entry, const std::string& arguments) {
  return {.server = entry.server, .tool = entry.tool->name, .arguments = arguments};
}

json::Raw question_about(const gate::Call& call) {
  std::string message = fmt::format("Run {} on {}?", base::escape_controls(call.tool), call.server);
  for (const auto& [name, value] : call.arguments.members()) {
    message += fmt::format("\n{}: {}", base::escape_controls(name), value.text());
  }
  // A client that accepts a form with no fields by itself does not tick this.
  const json::Raw schema = json::Raw::parse(
      R"({"type": "object", "required": ["confirm"], "properties": {"confirm": {"type": "boolean", "title": "Yes, run it", "default": false}}})");
  return json::object({{"message", message}, {"requestedSchema", schema}});
}

}  // namespace

Task<json::Raw> ToolCall::draft(const ToolIndex::Entry& entry, const std::string& arguments) {
  gate::Draft made;
  gate::Gate::Request request = waiting(entry, arguments);
  request.on_admission = [&](store::Transaction& transaction, const gate::Call& call) {
    made =
        gate::drafts::of_result(transaction.sql, call, std::string(gate::drafts::the_call_itself));
  };
  const gate::Call call = co_await workshop_.gate.submit(caller_, request);
  const json::Raw result = not_yet(
      "This call needs the user's confirmation, and is now on their screen as a draft. "
      "It runs only if they confirm it there. Do not call it again.");
  co_return co_await workshop_.workers.run([&] {
    return for_screen(
        result, Pattern::of(call, *index_),
        chat::draft_json(made).with("argumentsJson", json::to_raw(call.arguments.text())));
  });
}

Task<json::Raw> ToolCall::confirm_without_screen(const ToolIndex::Entry& entry,
                                                 const std::string& arguments) {
  if (!entry.confirm) {
    co_return co_await refuse(std::string(own_tools::confirm),
                              "This tool needs no confirmation. Call it directly.");
  }
  if (peer_.can_elicit("form") && arguments.size() <= max_question_bytes) {
    co_return co_await confirm_by_question(
        co_await workshop_.gate.submit(caller_, waiting(entry, arguments)));
  }
  if (!options_.web_origin.empty()) co_return co_await confirm_by_link(entry, arguments);

  gate::Call call = gate::Call::make(caller_, entry.server, entry.tool->name, arguments);
  call.definition = entry.tool->definition;
  call.effect = entry.tool->effect;
  const std::string cause =
      "Nothing has happened. This tool runs only when the user confirms it, and there is no way to "
      "ask them here. "
      "Use a host with MCP Apps or elicitation, or run `vitrine serve` on the same config and data "
      "folder and set publicUrl.";
  co_await workshop_.gate.audit_refusal(call, cause);
  co_return failure(cause);
}

Task<json::Raw> ToolCall::confirm_by_question(const gate::Call& pending) {
  const mcp::RequestOptions& line = line_->options;
  const json::Value answer =
      (co_await line.respondent.elicit(question_about(pending), line.stop)).value();
  if (answer["action"].string() == "accept" && answer["content"]["confirm"].is_true()) {
    co_return co_await result_of(co_await workshop_.gate.approve(caller_.user, pending.id,
                                                                 {.line = line_, .trace = trace_}));
  }
  co_await (answer["action"].string() == "cancel" ? workshop_.gate.cancel(caller_.user, pending.id)
                                                  : workshop_.gate.deny(caller_.user, pending.id));
  co_return failure("The user did not confirm this call, so it did not run.");
}

Task<json::Raw> ToolCall::confirm_by_link(const ToolIndex::Entry& entry,
                                          const std::string& arguments) {
  const chat::Conversation page{.id = base::random_id(), .user = caller_.user};
  gate::Caller caller = caller_;
  caller.conversation = page.id;
  gate::Gate::Request request = waiting(entry, arguments);
  request.on_admission = [&](store::Transaction& transaction, const gate::Call& call) {
    chat::conversation_rows::touch(transaction, page, call.title.empty() ? call.tool : call.title);
  };
  co_await workshop_.gate.submit(caller, request);
  const std::string url = fmt::format("{}/c/{}", options_.web_origin, page.id);
  co_return not_yet(
      fmt::format("This call needs the user's approval. Give them this link, where they can "
                  "approve it and see its result: {} Do not call it again.",
                  url));
}

Task<json::Raw> ToolCall::decide_draft(std::string_view tool, const json::Raw& arguments) {
  const std::string handle = arguments["handle"].value().string();
  const auto proposed = co_await workshop_.database.read(
      [&](store::Sql& sql) { return gate::drafts::source_of(sql, caller_.user, handle); });
  const auto is_ours = [&](const gate::Server& server) {
    return server->name() == proposed->call.server &&
           proposed->call.caller.place == caller_.place &&
           server->fingerprint() == proposed->call.server_fingerprint;
  };
  if (!proposed || std::ranges::none_of(directory_.servers(), is_ours))
    co_return co_await refuse(std::string(tool), "There is no such draft.");

  const gate::Call& call = proposed->call;
  if (proposed->draft.tool != gate::drafts::the_call_itself) {
    const gate::Gate::Request request{.server = call.server,
                                      .tool = std::string(tool),
                                      .arguments = std::string(arguments.text()),
                                      .line = line_,
                                      .trace = trace_};
    co_return co_await result_of(co_await workshop_.gate.submit(caller_, request));
  }
  co_return co_await decide_waiting_call(tool, *proposed,
                                         arguments["argumentsJson"].value().string());
}

Task<json::Raw> ToolCall::decide_waiting_call(std::string_view tool,
                                              const gate::drafts::Source& source,
                                              const std::string& arguments) {
  gate::Call call = source.call;
  while (call.replaced_by) {
    call = co_await workshop_.database.read(
        [&](store::Sql& sql) { return gate::call_rows::get(sql, *call.replaced_by); });
  }
  if (source.draft.state == "expired")
    co_return co_await refuse(std::string(tool), "This draft has expired. Run the tool again.");
  // A commit that is known to have changed nothing leaves the draft open.
  if (call.changed_nothing()) {
    const gate::Gate::Request again{
        .server = call.server,
        .tool = call.tool,
        .arguments = std::string(call.arguments.text()),
        .on_admission = [&](store::Transaction& transaction, const gate::Call& next) {
          if (next.state != gate::State::pending)
            throw gate::Refusal(gate::Refusal::Kind::forbidden,
                                "This tool no longer takes drafts. Run it again.");
          gate::drafts::move(transaction.sql, source, next);
        }};
    call = co_await workshop_.gate.submit(caller_, again);
  }
  if (call.state != gate::State::pending) {
    co_return co_await refuse(std::string(tool), call.state == gate::State::denied
                                                     ? "This draft was already rejected."
                                                     : "This draft was already committed.");
  }
  if (tool == own_tools::reject) {
    co_await workshop_.gate.deny(caller_.user, call.id);
    co_return gate::data_result(json::object({{"state", "rejected"}}));
  }
  const gate::Gate::Approval approval{
      .edited_arguments = arguments, .line = line_, .trace = trace_};
  co_return co_await result_of(co_await workshop_.gate.approve(caller_.user, call.id, approval));
}

}  // namespace vitrine::gateway
