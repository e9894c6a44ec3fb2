#include "gateway/tools/opening.hpp"

#include "audit/search.hpp"
#include "calls/arguments.hpp"
#include "calls/call_rows.hpp"
#include "json/canonical.hpp"
#include "net/url.hpp"
#include "results/blocks.hpp"
#include "screens/screens.hpp"

namespace vitrine::gateway {
namespace {

constexpr std::size_t calls_searched = 100;
constexpr std::size_t max_link_bytes = 4000;

// The latest of the user's outside calls with a row that the screen can be of.
std::optional<calls::Call> stored_call_behind(store::Sql& sql, const calls::Call& asked,
                                              const calls::Call& wanted) {
  const json::Raw arguments = json::canonical(wanted.arguments.value());
  for (calls::Call& call :
       calls::call_rows::newest(sql, asked.scope.user, asked.server, wanted.tool, calls_searched)) {
    if (call.caller.origin == access::Origin::outside && call.scope.place == asked.scope.place &&
        call.target.fingerprint == wanted.target.fingerprint &&
        json::canonical(call.arguments.value()).text() == arguments.text())
      return std::move(call);
  }
  return std::nullopt;
}

// The same of those that only the audit log has. Its secrets are not there to compare.
std::optional<calls::Call> rowless_call_behind(store::Sql& sql, calls::Call wanted,
                                               base::Timestamp since) {
  // A proposal that a screen shows had a row. With a new one it would get a second draft.
  if (!screens::commit_tool_of(wanted.target.definition.value()).empty()) return std::nullopt;
  const json::Raw arguments = json::canonical(wanted.redaction().arguments().value());
  const access::Scope& scope = wanted.scope;
  const auto fits = [&](const json::Value& record) {
    return record["origin"].string() == base::name_of(access::Origin::outside) &&
           record["durationMs"].is_number() &&
           access::Place{record["profile"].string(), record["system"].string()} == scope.place &&
           json::canonical(record["arguments"]).text() == arguments.text();
  };
  const auto entry = audit::latest_where(sql,
                                         {.user = audit::key_of(scope.user),
                                          .server = audit::key_of(wanted.server),
                                          .tool = audit::key_of(wanted.tool),
                                          .since = since},
                                         fits);
  if (!entry || !audit::was_sent_to(sql, *entry, wanted.target.fingerprint) ||
      calls::call_rows::exists(sql, entry->keys.call))
    return std::nullopt;
  const json::Value record = entry->parsed();
  const auto state = base::from_name<calls::State>(record["outcome"].string());
  const auto decision = base::from_name<audit::Decision>(record["decision"].string());
  const json::Array& codes = record["codes"].array();
  if (!state || !decision || codes.empty()) return std::nullopt;
  wanted.id = entry->keys.call;
  wanted.verdict = {*decision, Reason::from_json(codes.front())};
  wanted.outcome = {*state, {}, record["detail"].string(), record["durationMs"].integer()};
  wanted.created_at = entry->time - wanted.outcome.duration_ms.value_or(0);
  wanted.is_rowless = true;
  return wanted;
}

std::optional<calls::Call> call_behind(store::Sql& sql, const calls::Call& asked,
                                       const calls::Call& wanted) {
  const auto stored = stored_call_behind(sql, asked, wanted);
  const auto rowless = rowless_call_behind(
      sql, wanted, stored ? stored->created_at : base::from_now(-std::chrono::days(1)));
  return rowless ? rowless : stored;
}

// A call that cannot be made again moves to the page, with the result that its screen has.
Task<std::string> page_with(const calls::Services& services, const Options& options,
                            calls::Call call, json::Raw result) {
  if (call.has_card()) co_return call.scope.id;
  if (call.has_result()) {
    co_await services.database.write([&](store::Transaction& transaction) {
      if (call.is_rowless && !calls::call_rows::exists(transaction.sql, call.id)) {
        calls::call_rows::save(transaction, call);
        calls::call_rows::save_end(transaction, call);
      }
      calls::call_rows::save_result(transaction.sql, call.id, result);
    });
  }
  co_return co_await options.put_on_page(call);
}

Task<std::string> path_for_call(const calls::Services& services, const Options& options,
                                const calls::Call& asked) {
  calls::Request request{.scope = asked.scope,
                         .caller = asked.caller,
                         .server = asked.server,
                         .tool = asked.arguments["tool"].value().string(),
                         .arguments = asked.arguments["argumentsJson"].value().string(),
                         .screen_state = asked.arguments["state"]};
  request.terms = {reasons::not_read_unasked(request.tool), reasons::read_must_ask(request.tool)};
  calls::Call wanted = calls::Call::of(request);
  const calls::Checked checked = co_await services.gate.checker().check(wanted, request.arguments);
  const auto [verdict, earlier] = co_await services.database.read([&](store::Sql& sql) {
    return std::pair(checked.verdict_on(wanted, request.terms, &sql),
                     call_behind(sql, asked, wanted));
  });
  // A proposal keeps its one draft.
  if (verdict.runs() && screens::commit_tool_of(wanted.target.definition.value()).empty())
    co_return "/c/" + co_await options.run_on_page(std::move(request));
  const json::Raw result =
      json::Raw::try_parse(asked.arguments["resultJson"].value().string()).value_or(json::Raw());
  if (earlier &&
      (earlier->state() == calls::State::pending || (earlier->has_result() && result.is_object())))
    co_return "/c/" + co_await page_with(services, options, *earlier, result);
  const std::string arguments = net::percent_encode(wanted.redaction().bare().text());
  co_return fmt::format("/run/{}/{}{}", net::percent_encode(request.server),
                        net::percent_encode(request.tool),
                        arguments.size() > max_link_bytes ? "" : "?args=" + arguments);
}

}  // namespace

Task<json::Raw> open_page(calls::Services services, Options options, const calls::Call& asked) {
  const json::Value given = asked.arguments.value();
  const std::string path = given["tool"].is_string()
                               ? co_await path_for_call(services, options, asked)
                               : given["saved"].string();
  if (path.empty()) throw Refusal(reasons::bad_arguments("tool: is required"));
  const std::string url =
      options.link_to ? co_await options.link_to(path) : options.web_origin + path;
  co_return results::data_result(json::object({{"url", url}}));
}

}  // namespace vitrine::gateway
