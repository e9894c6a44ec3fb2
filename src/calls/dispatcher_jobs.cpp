// The part of Dispatcher that follows a call which has become a job.
#include "base/log.hpp"
#include "calls/call_rows.hpp"
#include "calls/dispatcher.hpp"
#include "calls/ledger.hpp"

namespace vitrine::calls {
namespace {

Answer answer_of(const Call& call, const mcp::TaskEnd& end) {
  using enum mcp::TaskEnd::Kind;
  const auto cut_off = [&](State for_a_read, const Reason& cause) {
    return Answer{{ledger::state_when_cut_off(call, for_a_read), cause, end.message}};
  };
  switch (end.kind) {
    case completed:
      return Answer::of(end.result);
    case failed:
      return Answer::of(*end.error);
    case cancelled:
      return {{State::cancelled,
               call.target.effect == config::Effect::read ? reasons::cancelled()
                                                          : reasons::job_cancelled(),
               end.message}};
    case unconfirmed:
      return cut_off(State::cancelled, reasons::job_not_stopped());
    case lost:
      return cut_off(State::failed, reasons::job_lost());
    case out_of_touch:
      return cut_off(State::failed, reasons::job_out_of_touch());
    case left:
      break;
  }
  return {{State::running}};
}

// A store that fails here costs the job only its life after a restart.
Task<bool> try_write(store::Database& database, std::function<void(store::Transaction&)> job) try {
  co_await database.write(std::move(job));
  co_return true;
} catch (const store::StoreError& error) {
  log::error("Cannot save a job: {}", error.what());
  co_return false;
}

Task<> save_task(store::Database* database, std::string call, mcp::TaskHandle task) {
  co_await try_write(*database, [&](store::Transaction& transaction) {
    job_rows::save_task(transaction.sql, call, task);
  });
}

}  // namespace

void Dispatcher::resume(Call call, Job job, Route route) {
  Channel channel;
  // Whoever took its questions went with the process that sent it.
  if (call.purpose == Purpose::outside && !job.is_handed_out)
    channel.options = mcp::RequestOptions{.respondent = {.user = call.scope.user}};
  const auto flight = std::make_shared<Flight>(std::move(call), std::move(route),
                                               std::move(channel), async::Promise<Answer>(loop_));
  flight->job = std::move(job);
  flight->is_resumed = true;
  launch(flight);
}

Task<> Dispatcher::begin_job(const Call& call, Flight& flight) {
  Job& job = *flight.job;
  job.is_handed_out = flight.channel.takes_job;
  job.updated_at = base::now();
  flight.has_row = true;
  const auto add = [&](store::Transaction& transaction) {
    ledger::give_row(transaction, call);
    job_rows::add(transaction.sql, call.id, job);
  };
  if (!co_await try_write(database_, add)) job.is_handed_out = false;
  if (!job.is_handed_out) co_return;
  flight.channel.options.reset();
  flight.answer.resolve({.outcome = {State::running}, .job = job});
}

Task<Answer> Dispatcher::follow_job(const Call& call, const std::shared_ptr<Flight>& flight) {
  if (!flight->is_resumed) co_await begin_job(call, *flight);
  if (load_.is_closed() && flight->can_be_left()) flight->leave.request_stop();

  mcp::RequestOptions options = options_for(call, flight);
  options.stop = flight->stop.get_token();
  mcp::TaskOptions task_options{.on_change = std::bind_front(save_task, &database_, call.id),
                                .leave = flight->leave.get_token(),
                                .is_resumed = flight->is_resumed};
  if (!flight->channel.options) {
    task_options.ask =
        std::bind_front(&Questions::elicit_for_job, &questions_, call, task_options.leave);
  }
  co_return answer_of(call, co_await flight->route.server->follow_task(
                                flight->job->task, std::move(options), std::move(task_options)));
}

// A child ends with this process, and a caller that waits cannot come back, so those get their
// time.
bool Dispatcher::Flight::can_be_left() const {
  return job && (is_resumed || !channel.options) &&
         std::holds_alternative<mcp::HttpEndpoint>(route.server->settings().endpoint);
}

Task<> Dispatcher::leave_job(const Call& call, const Flight& flight) {
  co_await try_write(database_, [&](store::Transaction& transaction) {
    call_rows::end_lease(transaction.sql, call.id);
  });
  flight.answer.resolve({{ledger::state_when_cut_off(call, State::failed),
                          reasons::shut_down() + reasons::job_left()}});
}

}  // namespace vitrine::calls
