#pragma once

#include "async/promise.hpp"
#include "calls/checker.hpp"
#include "calls/outcomes.hpp"
#include "calls/questions.hpp"

namespace vitrine::telemetry {
class Telemetry;
}

namespace vitrine::calls {

// A call that has been let through. It goes on whether or not anyone waits for it.
struct Running {
  Call call;
  std::shared_ptr<const upstream::Tool> tool;
  async::Promise<Answer> answer;  // Comes once its outcome is on disk.
};

// Sends admitted calls to their servers, once, and records how they end.
class Dispatcher {
 public:
  Dispatcher(async::Loop& loop, store::Database& database, const HostTools& host_tools,
             Questions& questions, Checker& checker, Load& load, Outcomes& outcomes);

  Running start(Call&& call, Route&& route, Channel&& channel);
  // Follows a job whose lease this process has taken. Nothing is sent again.
  void resume(Call call, Job job, Route route);
  std::set<std::string> calls_in_flight() const;

  void report(metrics::Page& page) const;
  // From here on calls have spans, if traces are sent. It must outlive this.
  void report_to(telemetry::Telemetry& telemetry) { telemetry_ = &telemetry; }

  // Refuses new calls and lets those in flight finish, up to a deadline. It then cuts the rest off
  // and records that. A job is left to the next process.
  Task<> stop();

 private:
  struct Flight {
    bool can_be_left() const;

    Call call;
    Route route;
    Channel channel;
    async::Promise<Answer> answer;
    std::stop_source stop;
    json::Raw unsaved_progress;
    json::Raw last_progress;
    std::optional<Job> job;
    bool is_resumed = false;
    std::stop_source leave;
    bool has_row = true;        // Or may have, as one is being written.
    bool may_lack_row = false;  // While it runs.
  };

  void launch(const std::shared_ptr<Flight>& flight);
  Task<> run(std::shared_ptr<Flight> flight);
  mcp::RequestOptions options_for(const Call& call, const std::shared_ptr<Flight>& flight);
  Task<Answer> send(const Call& call, const std::shared_ptr<Flight>& flight);
  void count(const Call& call, State state, std::chrono::nanoseconds took, const Flight& flight);
  Task<> tend();
  Task<> give_rows_to_long_calls();
  Task<> save_progress_and_leases(bool renew);
  Task<> follow_stop_requests();

  // dispatcher_jobs.cpp
  Task<> begin_job(const Call& call, Flight& flight);
  Task<Answer> follow_job(const Call& call, const std::shared_ptr<Flight>& flight);
  Task<> leave_job(const Call& call, const Flight& flight);

  async::Loop& loop_;
  store::Database& database_;
  const HostTools& host_tools_;
  Questions& questions_;
  Checker& checker_;
  Load& load_;
  Outcomes& outcomes_;
  std::map<std::string, std::shared_ptr<Flight>> flights_;  // By call id.
  async::Event busy_;
  telemetry::Telemetry* telemetry_ = nullptr;
  metrics::Series ended_;
  std::map<std::string, metrics::Durations> durations_;
  bool stopping_ = false;
};

}  // namespace vitrine::calls
