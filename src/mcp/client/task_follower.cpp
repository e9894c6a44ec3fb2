#include "mcp/client/task_follower.hpp"

#include "json/write.hpp"
#include "mcp/client/errors.hpp"
#include "mcp/client/task_questions.hpp"
#include "mcp/header_value.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::mcp {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Kind = TaskEnd::Kind;

constexpr async::Duration shortest_interval = 100ms;
constexpr async::Duration usual_interval = 1s;
constexpr async::Duration longest_interval = 30s;  // A host that waits hears of each poll.
constexpr async::Duration longest_back_off = 15s;
constexpr async::Duration longest_silence = 1h;
constexpr async::Duration time_to_cancel = 5s;

// The server's id for the task goes no further than here.
json::Raw unrelated(const json::Raw& owner) {
  if (owner["_meta"][meta::related_task].is_null()) return owner;
  const json::Raw rest = owner["_meta"].without({meta::related_task});
  return rest.text() == "{}" ? owner.without({"_meta"}) : owner.with("_meta", rest);
}

// An id this short may be counted up, and a server that has started again gives it to another task.
bool is_another(const TaskHandle& task, const json::Raw& state) {
  constexpr std::size_t shortest_random_id = 16;
  constexpr std::size_t to_the_second = 19;
  return task.id.size() < shortest_random_id &&
         state["createdAt"].value().string().substr(0, to_the_second) !=
             task.created_at.substr(0, to_the_second);
}

bool denies_task(const RpcError& error) {
  return error.code() == error_code::invalid_params ||
         error.code() == error_code::method_not_found ||
         error.code() == error_code::legacy_resource_not_found;
}

Task<json::Raw> ask_respondent(Respondent respondent, std::string /*key*/, json::Raw params,
                               std::stop_token stop) {
  if (!respondent.elicit) {
    throw RpcError(error_code::capability_missing,
                   "The server asks for input, and here nobody can be asked.");
  }
  co_return co_await respondent.elicit(std::move(params), std::move(stop));
}

// A legacy server sends a task's questions only while its result is being asked for.
struct AwaitedResult {
  static Task<> fetch(std::shared_ptr<AwaitedResult> self, std::shared_ptr<Client> client,
                      std::string task, async::Event came) {
    try {
      self->result =
          co_await client->session().request("tasks/result", json::object({{"taskId", task}}),
                                             {.timeout = 24h, .stop = self->stop.get_token()});
      came.set();
    } catch (const std::exception&) {
      self->result = {};  // The next poll finds the cause.
    }
    self->is_over = true;
  }

  std::stop_source stop;
  json::Raw result;
  bool is_over = false;
};

class Follower {
 public:
  Follower(async::Loop& loop, Connect connect, TaskHandle task, RequestOptions options,
           TaskOptions task_options)
      : loop_(loop),
        connect_(std::move(connect)),
        task_(std::move(task)),
        options_(std::move(options)),
        task_options_(std::move(task_options)),
        news_(loop),
        questions_(loop,
                   task_options_.ask ? task_options_.ask
                                     : std::bind_front(ask_respondent, options_.respondent),
                   news_) {}

  Task<TaskEnd> run() {
    const TaskEnd end = co_await poll();
    questions_.follow({});
    if (end.kind != Kind::left && client_) client_->session().tasks().remove(task_.id);
    if (awaited_) awaited_->stop.request_stop();
    co_return end;
  }

 private:
  Task<TaskEnd> poll() {
    std::stop_source interrupted;
    const auto interrupt = [&] {
      interrupted.request_stop();
      news_.set();
    };
    const std::stop_callback on_stop(options_.stop, interrupt);
    const std::stop_callback on_leave(task_options_.leave, interrupt);
    while (!interrupted.stop_requested()) {
      news_.reset();
      co_await save_handle();
      if (auto end = co_await look(interrupted.get_token())) co_return *end;
      if (interrupted.stop_requested() || !unanswerable_.empty()) break;
      if (failures_ > 0 && is_out_of_patience()) co_return TaskEnd{Kind::out_of_touch, trouble_};
      report();
      co_await async::sleep(loop_, shortest_interval, interrupted.get_token());
      co_await news_.wait_for(pause() - shortest_interval);
    }
    if (!task_options_.leave.stop_requested()) co_return co_await cancel();
    co_await save_handle();
    co_return TaskEnd{Kind::left};
  }

  // The server decides whether the task stops, and it may have ended already.
  Task<TaskEnd> cancel() {
    is_cancelling_ = true;
    questions_.follow({});
    const async::Deadline deadline(loop_, time_to_cancel, task_options_.leave);
    std::optional<TaskEnd> end;
    do {
      end = co_await look(deadline.token());
    } while (!end && co_await async::sleep(loop_, 3 * shortest_interval, deadline.token()));
    if (!end) end = TaskEnd{Kind::unconfirmed};
    if (end->kind == Kind::cancelled || end->kind == Kind::unconfirmed)
      end->message = unanswerable_;
    co_return *end;
  }

  async::Duration pause() const {
    if (failures_ == 0) return interval_;
    return std::min(shortest_interval * (1 << std::min(failures_, 10)), longest_back_off);
  }

  // A server that is away may come back with the task, for as long as it said that it keeps it.
  bool is_out_of_patience() const {
    const auto silence = Clock::now() - heard_at_;
    const bool has_expired = ttl_ms_ && base::now() - task_.started_at > *ttl_ms_;
    return silence > options_.timeout && (has_expired || silence > longest_silence);
  }

  Task<> save_handle() {
    if (std::exchange(is_handle_changed_, false) && task_options_.on_change)
      co_await task_options_.on_change(task_);
  }

  void report() const {
    if (!options_.on_progress) return;
    options_.on_progress(failures_ > 0 ? progress_.with("isOutOfTouch", json::to_raw(true))
                                       : progress_);
  }

  // Nothing while the task goes on, or cannot be seen.
  Task<std::optional<TaskEnd>> look(std::stop_token stop) {
    try {
      use_connection();
      const std::optional<TaskEnd> end = co_await exchange(stop);
      heard_at_ = Clock::now();
      failures_ = 0;
      co_return end;
    } catch (const SessionLost& lost) {
      // A server that keeps its tasks by user shows this one to the new session too.
      task_.session.clear();
      task_.questions = {};
      is_handle_changed_ = true;
      trouble_ = lost.what();
    } catch (const RpcError& error) {
      if (denies_task(error)) co_return TaskEnd{Kind::lost, error.what()};
      trouble_ = error.what();
    } catch (const NoAnswer& error) {
      trouble_ = error.what();
    }
    ++failures_;
    may_have_restarted_ = true;
    co_return std::nullopt;
  }

  void use_connection() {
    std::shared_ptr<Client> client = connect_();
    if (!task_.session.empty() && client->session().id() != task_.session) {
      if (!rejoined_) rejoined_ = client->rejoin(task_);
      client = rejoined_;
    }
    if (client == client_) return;
    attending_.reset();
    if (awaited_) std::exchange(awaited_, nullptr)->stop.request_stop();
    may_have_restarted_ = may_have_restarted_ || client_;
    client_ = std::move(client);
    if (is_modern()) return;
    attending_ = client_->session().tasks().attend(task_.id, options_.respondent,
                                                   std::bind_front(&Follower::hear, this));
  }

  bool is_modern() const { return client_->session().is_modern(); }

  Task<json::Raw> request(std::string method, const std::stop_token& stop,
                          json::Raw more = {}) const {
    co_return co_await client_->session().request(
        std::move(method), more.with("taskId", json::to_raw(task_.id)),
        {.timeout = options_.timeout,
         .stop = stop,
         .respondent = {.takes_forms = options_.respondent.takes_forms,
                        .takes_urls = options_.respondent.takes_urls},
         .meta = options_.meta,
         .mirrored = {{"Mcp-Name", encode_header_value(task_.id)}}});
  }

  Task<std::optional<TaskEnd>> exchange(const std::stop_token& stop) {
    const json::Raw state = co_await request("tasks/get", stop);
    if (may_have_restarted_ && is_another(task_, state)) co_return TaskEnd{Kind::lost};
    note(state);
    const std::string status = state["status"].value().string();
    const std::string message = state["statusMessage"].value().string();
    if (status == "cancelled") co_return TaskEnd{Kind::cancelled, message};
    if (status == "completed" || status == "failed") {
      co_return is_modern() ? modern_end(status == "failed", state)
                            : co_await legacy_end(status == "failed", message, stop);
    }
    if (status != "working" && status != "input_required")
      throw NoAnswer("The server's task has no status that Vitrine knows.", true);
    if (is_cancelling_) co_return co_await ask_to_cancel(stop);

    questions_.follow(is_modern() ? state["inputRequests"] : task_.questions);
    co_await (is_modern() ? update(stop) : respond());
    if (status == "input_required" && !is_modern() && (!awaited_ || awaited_->is_over)) {
      awaited_ = std::make_shared<AwaitedResult>();
      loop_.spawn(AwaitedResult::fetch(awaited_, client_, task_.id, news_));
    }
    // A proxy would cut the idle stream, and the server would send the next question into it.
    if (status == "working" && awaited_ && task_.questions.members().empty())
      awaited_->stop.request_stop();
    co_return std::nullopt;
  }

  void note(const json::Raw& state) {
    ttl_ms_ = state[is_modern() ? "ttlMs" : "ttl"].value().integer();
    if (const auto asked = state[is_modern() ? "pollIntervalMs" : "pollInterval"].value().integer())
      interval_ = std::clamp(async::Duration(*asked), shortest_interval, longest_interval);
    // One that has not changed is older than the last progress.
    const json::Raw message = state["statusMessage"];
    if (message.text() == status_message_) return;
    status_message_ = message.text();
    progress_ = progress_.with("message", message);
  }

  static TaskEnd modern_end(bool has_failed, const json::Raw& state) {
    if (!has_failed) {
      if (!state["result"].is_object())
        return {Kind::lost, "It says that the task is completed, and gives no result."};
      return {.kind = Kind::completed, .result = state["result"]};
    }
    if (!state["error"].is_object()) return failure(state["statusMessage"].value().string());
    return {.kind = Kind::failed, .error = RpcError::from(state["error"])};
  }

  static TaskEnd failure(const std::string& message) {
    return {.kind = Kind::failed,
            .error = RpcError(error_code::internal_error,
                              message.empty() ? "The server's task failed." : message)};
  }

  Task<TaskEnd> legacy_end(bool has_failed, std::string message, const std::stop_token& stop) {
    // Some servers give a result only once.
    if (awaited_ && !awaited_->is_over) {
      news_.reset();
      co_await news_.wait_for(usual_interval);
    }
    json::Raw result = awaited_ ? awaited_->result : json::Raw();
    try {
      if (!result.is_object()) result = co_await request("tasks/result", stop);
    } catch (const RpcError& error) {
      if (!has_failed) throw;
      co_return message.empty() ? TaskEnd{.kind = Kind::failed, .error = error} : failure(message);
    }
    if (!result.is_object()) throw NoAnswer("The server's result is not a JSON object.", true);
    if (has_failed) result = result.with("isError", json::to_raw(true));
    co_return TaskEnd{.kind = Kind::completed, .result = unrelated(result)};
  }

  Task<std::optional<TaskEnd>> ask_to_cancel(const std::stop_token& stop) {
    if (was_told_to_cancel_) co_return std::nullopt;
    try {
      const json::Raw answer = co_await request("tasks/cancel", stop);
      // A legacy server may forget the task at once.
      if (answer["status"].text() == R"("cancelled")") co_return TaskEnd{Kind::cancelled};
    } catch (const RpcError& error) {
      if (!denies_task(error)) throw;  // It may just have ended, and the next poll says how.
    }
    was_told_to_cancel_ = true;
    co_return std::nullopt;
  }

  // The modern era has no way to refuse a question, so one that cannot be answered ends the task.
  Task<> update(const std::stop_token& stop) {
    for (const auto& [key, answer] : questions_.undelivered()) {
      if (answer.error) {
        unanswerable_ = answer.error->what();
        co_return;
      }
      try {
        co_await request("tasks/update", stop,
                         json::object({{"inputResponses", json::object({{key, answer.result}})}}));
      } catch (const RpcError& error) {
        if (!denies_task(error)) throw;
        unanswerable_ = error.what();
      }
      questions_.note_delivered(key);
      news_.set();
    }
  }

  Task<> respond() {
    const json::Raw related =
        json::object({{meta::related_task, json::object({{"taskId", task_.id}})}});
    for (const auto& [key, answer] : questions_.undelivered()) {
      const json::Raw id = json::Raw::parse(key);
      co_await client_->session().post(answer.error
                                           ? make_error(id, *answer.error)
                                           : make_result(id, answer.result.with("_meta", related)));
      questions_.note_delivered(key);
      close_question(key);
    }
  }

  void close_question(std::string_view key) {
    if (task_.questions[key].is_null()) return;
    task_.questions = task_.questions.without({key});
    is_handle_changed_ = true;
    news_.set();
  }

  void hear(const Message& message) {
    const json::Raw& params = message.params;
    if (message.method == "notifications/cancelled") {
      close_question(params["requestId"].text());
    } else if (message.method == "notifications/progress") {
      const json::Raw said = params["message"].is_null() ? progress_["message"] : params["message"];
      progress_ = json::object(
          {{"progress", params["progress"]}, {"total", params["total"]}, {"message", said}});
      report();
    } else if (message.type != Message::Type::request) {
      news_.set();
    } else if (task_.questions.members().size() < TaskQuestions::max_open) {
      task_.questions = task_.questions.with(
          message.id.text(),
          json::object({{"method", message.method}, {"params", unrelated(params)}}));
      is_handle_changed_ = true;
      news_.set();
    }
  }

  async::Loop& loop_;
  Connect connect_;
  TaskHandle task_;
  RequestOptions options_;
  TaskOptions task_options_;
  async::Event news_;
  TaskQuestions questions_;
  std::shared_ptr<Client> client_;
  std::shared_ptr<Client> rejoined_;
  base::Subscription attending_;  // Refers to `client_`.
  std::shared_ptr<AwaitedResult> awaited_;

  json::Raw progress_ = json::object();
  std::string status_message_ = "null";
  async::Duration interval_ = usual_interval;
  std::optional<std::int64_t> ttl_ms_;
  Clock::time_point heard_at_ = Clock::now();
  int failures_ = 0;
  std::string trouble_;
  std::string unanswerable_;  // Why a question has no answer that the server takes.
  bool is_handle_changed_ = false;
  bool may_have_restarted_ = task_options_.is_resumed;
  bool is_cancelling_ = false;
  bool was_told_to_cancel_ = false;
};

}  // namespace

Task<TaskEnd> follow_task(async::Loop& loop, Connect connect, TaskHandle task,
                          RequestOptions options, TaskOptions task_options) {
  Follower follower(loop, std::move(connect), std::move(task), std::move(options),
                    std::move(task_options));
  co_return co_await follower.run();
}

}  // namespace vitrine::mcp
