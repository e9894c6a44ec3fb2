#include "calls/dispatcher.hpp"

#include "base/defer.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "calls/call_rows.hpp"
#include "calls/call_span.hpp"
#include "calls/ledger.hpp"
#include "mcp/client/errors.hpp"
#include "telemetry/telemetry.hpp"

namespace vitrine::calls {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// How often progress is saved, and how soon a request to stop is seen.
constexpr async::Duration tick = 200ms;
constexpr async::Duration time_to_record = 3s;
constexpr async::Duration longest_without_row = 1s;

json::Raw plain_progress(const json::Raw& params) {
  const json::Value progress = params.value();
  json::ObjectWriter writer;
  if (progress["progress"].is_number()) {
    writer.add("progress", progress["progress"]);
    if (progress["total"].is_number()) writer.add("total", progress["total"]);
  }
  if (progress["isOutOfTouch"].is_true()) writer.add("isOutOfTouch", true);
  if (progress["message"].is_string()) {
    writer.add("message",
               base::abbreviate(progress["message"].string(), call_rows::max_message_bytes));
  }
  return writer.finish();
}

// A caller's own `_meta` comes first.
void add_trace(json::Raw& meta, const net::Trace& trace) {
  if (trace.parent.empty() || !meta["traceparent"].is_null()) return;
  meta = meta.with("traceparent", json::to_raw(trace.parent));
  if (!trace.state.empty()) meta = meta.with("tracestate", json::to_raw(trace.state));
}

}  // namespace

Dispatcher::Dispatcher(async::Loop& loop, store::Database& database, const HostTools& host_tools,
                       Questions& questions, Checker& checker, Load& load, Outcomes& outcomes)
    : loop_(loop),
      database_(database),
      host_tools_(host_tools),
      questions_(questions),
      checker_(checker),
      load_(load),
      outcomes_(outcomes),
      busy_(loop) {
  loop_.spawn(tend());
}

Running Dispatcher::start(Call&& call, Route&& route, Channel&& channel) {
  Running running{call, route.tool, async::Promise<Answer>(loop_)};
  const auto flight = std::make_shared<Flight>(std::move(call), std::move(route),
                                               std::move(channel), running.answer);
  launch(flight);
  return running;
}

void Dispatcher::launch(const std::shared_ptr<Flight>& flight) {
  if (stopping_) {
    flight->leave.request_stop();
    flight->stop.request_stop();
  }
  flights_.emplace_hint(flights_.end(), flight->call.id, flight);
  busy_.set();
  loop_.spawn(run(flight));
}

std::set<std::string> Dispatcher::calls_in_flight() const {
  std::set<std::string> ids;
  for (const auto& [id, flight] : flights_) ids.insert(id);
  return ids;
}

Task<> Dispatcher::run(std::shared_ptr<Flight> flight) {
  Call& call = flight->call;
  const base::Defer land([&] {
    flights_.erase(call.id);
    flight->route = {};
    if (flights_.empty()) busy_.reset();
  });
  const auto& options = flight->channel.options;
  const std::stop_callback follow_caller(options ? options->stop : std::stop_token(),
                                         [&] { flight->stop.request_stop(); });

  std::optional<CallSpan> span;
  if (telemetry_ && telemetry_->tracer()) span.emplace(*telemetry_->tracer(), flight->channel);
  auto began = Clock::now();
  if (flight->job) began -= async::Duration(base::now() - flight->job->task.started_at);
  flight->has_row = !call.is_rowless;
  flight->may_lack_row = call.is_rowless;
  Answer answer = co_await send(call, flight);
  flight->may_lack_row = false;
  if (answer.outcome.state == State::running) co_return co_await leave_job(call, *flight);
  answer.job = flight->job;
  const auto took = Clock::now() - began;
  answer.outcome.duration_ms = took / 1ms;
  count(call, answer.outcome.state, took, *flight);
  if (span) span->end(call, flight->route, answer, took);
  co_await outcomes_.keep(call, flight->has_row, answer,
                          [&](const Answer& withheld) { flight->answer.resolve(withheld); });
  flight->answer.resolve(std::move(answer));
}

mcp::RequestOptions Dispatcher::options_for(const Call& call,
                                            const std::shared_ptr<Flight>& flight) {
  if (flight->channel.options) return *flight->channel.options;
  return {.on_progress =
              [flight](const json::Raw& params) {
                // A job says the same at each poll.
                const json::Raw progress = plain_progress(params);
                if (progress.text() == flight->last_progress.text()) return;
                flight->unsaved_progress = flight->last_progress = progress;
              },
          .respondent = {.user = call.scope.user,
                         .elicit = std::bind_front(&Questions::elicit, &questions_, call)}};
}

Task<Answer> Dispatcher::send(const Call& call, const std::shared_ptr<Flight>& flight) {
  using enum State;
  const Route& route = flight->route;
  mcp::RequestOptions options = options_for(call, flight);
  options.stop = flight->stop.get_token();
  options.before_sending = [&] { return checker_.check_at_sending(call, route); };
  options.on_task = [&](mcp::TaskHandle task) { flight->job = Job{std::move(task)}; };
  add_trace(options.meta, flight->channel.trace);
  try {
    if (flight->is_resumed) co_return co_await follow_job(call, flight);
    const json::Raw result = co_await (
        route.server ? route.server->call_tool(call.tool, call.arguments, std::move(options))
                     : host_tools_.run(call, flight->stop.get_token()));
    if (flight->job) co_return co_await follow_job(call, flight);
    co_return Answer::of(result);
  } catch (const Refusal& refusal) {
    co_return Answer{{failed, reasons::not_sent() + refusal.reason()}};
  } catch (const mcp::RpcError& fault) {
    co_return Answer::of(fault);
  } catch (const mcp::NoAnswer& fault) {
    Outcome outcome{cancelled, stopping_ ? reasons::shut_down() : reasons::cancelled()};
    if (!flight->stop.stop_requested())
      outcome = {failed, {}, fault.what() + (route.shows_output ? route.server->last_words() : "")};
    if (fault.may_have_run()) outcome.state = ledger::state_when_cut_off(call, outcome.state);
    co_return Answer{outcome};
  } catch (const std::exception& fault) {
    co_return Answer{
        {ledger::state_when_cut_off(call, failed), reasons::broke_off(), fault.what()}};
  }
}

void Dispatcher::count(const Call& call, State state, std::chrono::nanoseconds took,
                       const Flight& flight) {
  const net::Trace& trace = flight.channel.trace;
  const std::string& server = flight.route.label;
  const std::string_view origin = base::name_of(call.caller.origin);
  const std::string_view outcome = base::name_of(state);
  log::record("call", {{"requestId", trace.request_id},
                       {"traceId", trace.trace_id()},
                       {"call", call.id},
                       {"user", call.scope.user},
                       {"origin", origin},
                       {"server", server},
                       {"tool", call.tool},
                       {"outcome", outcome},
                       {"durationMs", took / 1ms}});
  if (access::is_host_tool(call.tool)) return;
  ++ended_[metrics::labels({{"server", server}, {"origin", origin}, {"outcome", outcome}})];
  durations_[metrics::labels({{"server", server}})].add(
      std::chrono::duration<double>(took).count());
}

void Dispatcher::report(metrics::Page& page) const {
  page.counter("vitrine_calls_total", "Calls that were sent to a server and have ended.", ended_);
  page.histogram("vitrine_call_duration_seconds", "How long servers took.", durations_);
  page.gauge("vitrine_calls_in_flight", "Calls that are being checked or are running.",
             {{"", static_cast<double>(load_.calls())}});
  if (telemetry_) telemetry_->report(page);
}

Task<> Dispatcher::tend() {
  for (auto renewed = Clock::now(); true;) {
    co_await busy_.wait();
    co_await async::sleep(loop_, tick);
    try {
      const bool renew = Clock::now() - renewed > call_rows::lease_time / 4;
      co_await save_progress_and_leases(renew);
      if (renew) renewed = Clock::now();
      co_await follow_stop_requests();
      // Last, as the disk may have room for leases and none for a call's arguments.
      co_await give_rows_to_long_calls();
    } catch (const store::StoreError&) {
      continue;  // run() reports a store that is down.
    }
  }
}

Task<> Dispatcher::give_rows_to_long_calls() {
  std::vector<std::pair<Call, std::shared_ptr<Flight>>> due;
  for (const auto& [id, flight] : flights_) {
    if (!flight->may_lack_row || flight->call.created_at > base::from_now(-longest_without_row))
      continue;
    flight->has_row = true;
    due.emplace_back(flight->call, flight);
  }
  if (due.empty()) co_return;
  // Writes keep their order, so this one comes before that of any of their ends.
  co_await database_.write([&](store::Transaction& transaction) {
    for (const auto& [call, flight] : due) ledger::give_row(transaction, call);
  });
  for (const auto& [call, flight] : due) flight->may_lack_row = false;
}

Task<> Dispatcher::save_progress_and_leases(bool renew) {
  std::map<std::string, json::Raw> due;
  for (const auto& [id, flight] : flights_) {
    if (!flight->has_row || (flight->job && flight->leave.stop_requested())) continue;
    json::Raw progress = std::exchange(flight->unsaved_progress, {});
    if (renew || !progress.is_null()) due.emplace(id, std::move(progress));
  }
  if (due.empty()) co_return;
  co_await database_.write([&](store::Transaction& transaction) {
    for (const auto& [id, progress] : due) {
      call_rows::renew_lease(transaction.sql, id);
      if (progress.is_null()) continue;
      Call call = call_rows::get(transaction.sql, id);
      if (call.state() != State::running) continue;
      call.progress = progress;
      call_rows::save(transaction, call);
      job_rows::note_update(transaction.sql, id);
    }
  });
}

// The request is a row, because it may come through another process.
Task<> Dispatcher::follow_stop_requests() {
  if (std::ranges::none_of(flights_, [](const auto& one) { return one.second->has_row; }))
    co_return;
  for (const std::string& id : co_await database_.read(call_rows::asked_to_stop)) {
    if (const auto found = flights_.find(id); found != flights_.end()) {
      found->second->stop.request_stop();
    }
  }
}

Task<> Dispatcher::stop() {
  load_.close();
  for (const auto& [id, flight] : flights_) {
    if (flight->can_be_left()) flight->leave.request_stop();
  }
  if (co_await load_.drains_within(limits::stop_time.time())) co_return;
  stopping_ = true;
  for (const auto& [id, flight] : flights_) {
    flight->leave.request_stop();
    flight->stop.request_stop();
  }
  co_await load_.drains_within(time_to_record);
}

}  // namespace vitrine::calls
