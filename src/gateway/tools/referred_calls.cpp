#include "gateway/tools/referred_calls.hpp"

#include "base/text.hpp"
#include "calls/call_rows.hpp"
#include "calls/referrals.hpp"
#include "gateway/eras.hpp"
#include "gateway/tools/own_tools.hpp"
#include "gateway/tools/tool_results.hpp"
#include "results/blocks.hpp"

namespace vitrine::gateway {
namespace {

using calls::State;

// Well within the minute after which clients give up on a request.
constexpr std::chrono::seconds patience(20);
constexpr std::size_t max_argument_bytes = 4000;

const std::string& check_tool() {
  static const std::string name = own_tools::outside_name(own_tools::check_approval);
  return name;
}

// web/screens/app/referral.ts finds the id by these words, as a host may strip `_meta`.
std::string how_to_check(const calls::Call& call) {
  return fmt::format(R"(To learn what comes of it, call {} with the id "{}".)", check_tool(),
                     call.id);
}

json::Raw text_result(const std::string& text) {
  return json::object({{"content", results::text_content(text)}});
}

// The call that has the id, or the last that took its place. It must be of this endpoint.
Task<calls::Call> find_own(const Exchange& exchange, std::string id) {
  const calls::Call call = co_await exchange.services.database.read([&](store::Sql& sql) {
    return calls::call_rows::latest_of(sql, calls::call_rows::get_own(sql, exchange.peer.user, id));
  });
  const auto is_its_server = [&](const upstream::Server& server) {
    return server->name() == call.server && server->fingerprint() == call.target.fingerprint;
  };
  if (call.caller.origin != access::Origin::outside || !call.verdict.needs_confirmation ||
      call.scope.place != exchange.directory.access().place() ||
      std::ranges::none_of(exchange.directory.servers(), is_its_server))
    throw Refusal(reasons::no_such_call());
  co_return call;
}

// Returns once the call may have changed, the client has gone, or patience is at an end.
Task<> await_change(const Exchange& exchange, const calls::Call& call) {
  const async::Event changed(exchange.services.loop);
  const std::string topic = calls::referrals::topic_of_user(call.scope.user);
  const base::Subscription subscription =
      exchange.services.database.subscribe([&](const std::string& one) {
        if (one.empty() || one == topic) changed.set();
      });
  const std::stop_token gone =
      exchange.channel.options ? exchange.channel.options->stop : std::stop_token();
  const std::stop_callback on_hang_up(gone, [&] { changed.set(); });
  for (const base::Timestamp end = base::from_now(patience); !gone.stop_requested();) {
    changed.reset();
    const calls::Outcome now = co_await exchange.services.database.read(
        [&](store::Sql& sql) { return calls::call_rows::course_of(sql, call.id); });
    const std::chrono::milliseconds left(end - base::now());
    if (now.state != call.state() || gone.stop_requested() || !co_await changed.wait_for(left))
      break;
  }
}

Task<json::Raw> stored_result(Exchange& exchange, const calls::Call& call) {
  co_await exchange.directory.await_start(Directory::start_patience);
  exchange.index = exchange.directory.tools();
  const ToolIndex::Entry* listed = exchange.index->find(call.server, call.tool);
  if (!listed) {
    co_return text_result(
        "The call has run. Its tool is not available here now, and so neither is its result.");
  }
  const json::Raw result = co_await exchange.services.database.read(
      [&](store::Sql& sql) { return calls::call_rows::result(sql, call.id); });
  const calls::Answer answer{call.outcome, result};
  co_return co_await presented(exchange, call, listed->tool->app_pin, answer);
}

json::Raw with_approval(const json::Raw& result, const calls::Call& call) {
  std::string note = "The call has run. " + calls::referrals::in_words(call);
  if (call.replaces) {
    note += "\nThe user had changed its arguments to: " +
            base::abbreviate(call.redaction().arguments().text(), max_argument_bytes);
  }
  std::vector<json::Raw> content = result["content"].elements();
  content.push_back(json::object({{"type", "text"}, {"text", note}}));
  return result.with("content", json::to_raw(content));
}

std::string why_no_result(const calls::Call& call) {
  const Reason why = call.outcome.why();
  if (call.state() == State::unknown) return (why + reasons::effect_unknown()).words();
  if (call.state() != State::denied) return why.words();
  return call.referral ? "The call did not run. " + why.words()
                       : "The user did not confirm this call, so it did not run.";
}

}  // namespace

std::string about_second_person(const calls::Call& pending) {
  if (!pending.verdict.approvers) return "";
  return fmt::format(" After that, another person with the role {} must approve it. {}",
                     pending.verdict.approvers->role, how_to_check(pending));
}

json::Raw awaiting_result(const Exchange& exchange, const calls::Call& call) {
  const std::string& origin = exchange.options.web_origin;
  return results::error_result(fmt::format(
      "Nothing has happened yet. The user has agreed to this call. {} It runs by itself once they "
      "approve, so do not call it again. {} The user can follow or withdraw it in Vitrine's "
      "inbox{}",
      calls::referrals::in_words(call), how_to_check(call),
      origin.empty() ? "." : fmt::format(": {}/inbox", origin)));
}

bool is_check_of_approval(const Exchange& exchange, const std::string& name) {
  return name == check_tool() && !exchange.index->names.has(name);
}

Task<json::Raw> check_approval(Exchange& exchange, json::Raw arguments) {
  const json::Value given = arguments.value();
  if (!given["id"].is_string()) throw Refusal(reasons::bad_arguments("id: is required"));
  calls::Call call = co_await find_own(exchange, given["id"].string());
  if (call.state() == State::awaiting && given["waits"].is_true()) {
    co_await await_change(exchange, call);
    call = co_await find_own(exchange, call.id);
  }
  if (call.state() == State::running) {
    co_await await_change(exchange, call);
    call = co_await find_own(exchange, call.id);
  }

  if (call.state() == State::pending)
    co_return text_result("Nothing has happened yet. The user has yet to confirm this call.");
  if (call.state() == State::awaiting)
    co_return awaiting_result(exchange, call).without({"isError"});
  if (call.state() == State::running)
    co_return text_result("The call was approved, and is still running. " + how_to_check(call));
  if (!call.has_result()) co_return results::error_result(why_no_result(call));
  if (!call.referral) co_return text_result("The call has run, as it needed no second person.");
  const json::Raw result = co_await stored_result(exchange, call);
  co_return given["bare"].is_true() ? result : with_approval(result, call);
}

}  // namespace vitrine::gateway
