#include "model/client.hpp"

#include "async/deadline.hpp"
#include "base/log.hpp"
#include "model/api/request.hpp"
#include "model/explain.hpp"
#include "model/reply_stream.hpp"
#include "model/retry.hpp"

namespace vitrine::model {
namespace {

constexpr std::size_t max_error_bytes = 1 << 20;
// Pings show that the provider is there, so they stretch the timeout, but only this many times.
constexpr int patience_with_pings = 5;

Failure stopped() {
  return {Failure::Kind::stopped, "The reply was stopped."};
}

// One request and its response.
class Attempt {
 public:
  Attempt(async::Loop& loop, const Settings& settings, Answer& answer, const std::stop_token& stop)
      : stop_(stop),
        progress_(loop, settings.timeout * patience_with_pings, stop),
        silence_(loop, settings.timeout, progress_.token()),
        stream_(settings.provider, answer) {}

  // Throws Fault, or Failure when it is stopped.
  Task<> run(const net::HttpClient& http, net::HttpCall call,
             const std::function<void()>& on_change) {
    try {
      const net::HttpReply reply = co_await http.send(std::move(call), silence_.token());
      if (reply.status() != 200) throw co_await refusal(reply);
      co_await read(reply, on_change);
    } catch (const net::HttpFailure& failure) {
      if (!stream_.is_whole() && !stop_.stop_requested()) throw fault_of(failure);
    }
    if (stop_.stop_requested()) throw stopped();
    stream_.finish();
  }

 private:
  Task<> read(const net::HttpReply& reply, const std::function<void()>& on_change) {
    while (!stream_.has_ended()) {
      silence_.extend();
      const std::string bytes = co_await reply.read();
      if (bytes.empty() || stop_.stop_requested()) break;
      if (!stream_.feed(bytes)) continue;
      progress_.extend();
      on_change();
    }
  }

  static Task<Fault> refusal(const net::HttpReply& reply) {
    if (reply.status() / 100 == 2) co_return Fault(Fault::Kind::foreign);
    std::string body;
    try {
      body = co_await reply.read_all(max_error_bytes);
    } catch (const net::HttpFailure&) {
      body.clear();  // The status still tells what happened.
    }
    co_return Fault::of_response(reply.status(), reply.headers(), body);
  }

  Fault fault_of(const net::HttpFailure& failure) const {
    const bool timed_out = silence_.expired() || progress_.expired();
    if (timed_out) return {failure.sent() ? Fault::Kind::stalled : Fault::Kind::unreachable};
    return {failure.sent() ? Fault::Kind::broken : Fault::Kind::unreachable, failure.what()};
  }

  std::stop_token stop_;
  async::Deadline progress_;
  async::Deadline silence_;
  ReplyStream stream_;
};

}  // namespace

Task<> Client::complete(const Settings& settings, const Prompt& prompt, Answer& answer,
                        const std::function<void()>& on_change, std::stop_token stop) {
  if (!settings.disabled_because.empty()) {
    throw Failure(Failure::Kind::other, settings.disabled_because);
  }
  Dialect dialect = dialects_[settings.name];
  for (int retries = 0;;) {
    const std::optional<Prompt> fresh = stale_.removed_from(prompt);
    const Prompt& sent = fresh ? *fresh : prompt;
    net::HttpCall call = co_await workers_.run([&] {
      return settings.provider == Provider::openai ? openai_request(settings, sent, dialect)
                                                   : anthropic_request(settings, sent);
    });
    if (stop.stop_requested()) throw stopped();

    std::optional<Fault> fault;
    try {
      co_await Attempt(loop_, settings, answer, stop).run(http_, std::move(call), on_change);
    } catch (const Fault& caught) {
      fault = caught;
    }
    if (!fault) break;
    if (stop.stop_requested()) throw stopped();
    const bool has_begun = !answer.reply.text.empty() || !answer.reply.calls.empty();
    if (!has_begun && (adapt(dialect, *fault) || stale_.learn(*fault, prompt))) continue;

    const auto wait = has_begun ? std::nullopt : wait_before_retry(*fault, retries++);
    log::warning("Model {}: {}", settings.name, explain(*fault, settings).what());
    if (!wait) throw explain(*fault, settings);
    answer = {.waiting = explain_wait(*fault, *wait)};
    on_change();
    co_await async::sleep(loop_, *wait, stop);
    answer.waiting.clear();
    on_change();
  }
  dialects_[settings.name] = dialect;
  on_change();
}

}  // namespace vitrine::model
