#include "mcp/client/stdio_transport.hpp"

#include <fmt/core.h>

#include <map>

#include "async/promise.hpp"
#include "base/defer.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "json/write.hpp"
#include "mcp/client/errors.hpp"
#include "mcp/protocol.hpp"
#include "net/lines.hpp"

namespace vitrine::mcp {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_output_line_bytes = 2000;

class StdioTransport final : public Transport, public std::enable_shared_from_this<StdioTransport> {
 public:
  StdioTransport(async::Loop& loop, const net::Command& command, Events events)
      : loop_(loop),
        events_(std::move(events)),
        child_(loop, command),
        output_ended_(loop),
        errors_ended_(loop) {}

  void start() {
    loop_.spawn(read_messages(shared_from_this()));
    loop_.spawn(read_errors(shared_from_this()));
    loop_.spawn(watch_exit(shared_from_this()));
  }

  Task<Message> request(OutgoingRequest request, std::stop_token stop) override {
    if (lost_) throw NoAnswer(*lost_, false);
    if (stop.stop_requested()) throw NoAnswer("The request was cancelled.", false);
    if (child_.input().queued_bytes() > limits::message_bytes.get()) {
      throw NoAnswer("The server has stopped reading its input.", false);
    }

    const std::string id(request.id.text());
    const async::Promise<Message> response(loop_);
    pending_.emplace(id, response);
    if (request.method == "server/discover") probe_id_ = id;
    const base::Defer forget([&] { pending_.erase(id); });
    write(make_request(request.id, request.method, request.params));

    const std::stop_callback cancel(stop, [&] {
      if (response.settled().is_set()) return;
      if (const json::Raw notice = cancellation_of(request); !notice.is_null()) write(notice);
      response.reject(std::make_exception_ptr(NoAnswer("The request was cancelled.", true)));
    });
    co_return co_await response.get();
  }

  void use_version(std::string_view) override {}

  Task<> post(json::Raw message) override {
    // A server that asks and never reads must not fill our memory with answers.
    if (child_.input().queued_bytes() <= limits::message_bytes.get()) write(message);
    co_return;
  }

  Task<bool> receive_unasked(std::stop_token) override { co_return false; }

  Task<> close() override {
    lose("The connection was closed.");
    co_await child_.stop();
    child_.output().close();
    child_.errors().close();
  }

 private:
  using Self = std::shared_ptr<StdioTransport>;

  static Task<> read_messages(Self self) {
    net::LineSplitter splitter(limits::message_bytes.get());
    for (bool more = true; more;) {
      const std::string_view bytes = co_await self->child_.output().read();
      more = !bytes.empty();
      for (const auto& line : splitter.feed(more ? bytes : "\n")) {
        if (line.too_long) {
          self->lose(
              fmt::format("The server sent a message over {}.", limits::message_bytes.text()));
        } else {
          self->take_line(line.text);
        }
      }
    }
    self->output_ended_.set();
    // Its exit status says more, and usually follows at once.
    co_await async::sleep(self->loop_, 1s);
    self->lose("The server closed its output.");
  }

  static Task<> read_errors(Self self) {
    net::LineSplitter splitter(max_output_line_bytes);
    for (bool more = true; more;) {
      const std::string_view bytes = co_await self->child_.errors().read();
      more = !bytes.empty();
      for (const auto& line : splitter.feed(more ? bytes : "\n")) self->report_output(line.text);
    }
    self->errors_ended_.set();
  }

  static Task<> watch_exit(Self self) {
    const std::string how = co_await self->child_.wait();
    // Read its last words. A program that it started may keep the pipes open for good.
    co_await self->output_ended_.wait_for(200ms);
    co_await self->errors_ended_.wait_for(200ms);
    self->lose(fmt::format("The server {}.", how));
  }

  void write(const json::Raw& message) { child_.input().write(json::to_text(message, "\n")); }

  void report_output(std::string_view text) const {
    if (!base::trim(text).empty()) events_.on_output(base::abbreviate(text, max_output_line_bytes));
  }

  // A banner with no line break of its own shares a line with the message that follows it.
  void take_line(std::string_view line) {
    constexpr int max_tries = 4;
    std::size_t start = line.find('{');
    for (int tries = 0; start != std::string_view::npos && tries < max_tries; ++tries) {
      if (const auto message = read_message(line.substr(start))) {
        report_output(line.substr(0, start));
        dispatch_or_report(*message);
        return;
      }
      start = line.find("{\"", start + 1);
    }
    report_output(line);
    fail_request_answered_by(line);
  }

  // A response that is not JSON, as with Python's NaN, must not leave its call waiting.
  void fail_request_answered_by(std::string_view line) {
    if (!line.starts_with('{') || line.find("\"jsonrpc\"") == std::string_view::npos) return;
    // SDKs write the id before the result, or as the last member.
    constexpr std::size_t reach = 48;
    std::string head(line.substr(0, reach));
    std::string tail(line.substr(line.size() - std::min(line.size(), reach)));
    std::erase(head, ' ');
    std::erase(tail, ' ');
    for (const auto& [id, response] : pending_) {
      if (head.starts_with(fmt::format(R"({{"jsonrpc":"2.0","id":{},)", id)) ||
          head.starts_with(fmt::format(R"({{"id":{},)", id)) ||
          tail.ends_with(fmt::format(R"(,"id":{}}})", id))) {
        response.reject(std::make_exception_ptr(
            NoAnswer("The server's answer is not valid JSON-RPC, or is nested too deeply.", true)));
      }
    }
  }

  // One message that cannot be used must not end the reading of the rest.
  void dispatch_or_report(const Message& message) {
    try {
      dispatch(message);
    } catch (const json::ParseError& error) {
      report_output("A message was skipped: " + error.cause());
    }
  }

  void dispatch(const Message& message) {
    if (!message.is_response()) {
      events_.on_message(message);
      return;
    }
    // Some legacy servers refuse the probe with a null id.
    const auto waiting = pending_.find(message.id.is_null() ? probe_id_ : message.id.text());
    if (waiting != pending_.end()) waiting->second.resolve(message);
  }

  void lose(const std::string& cause) {
    if (lost_) return;
    lost_ = cause;
    for (const auto& [id, response] : pending_) {
      response.reject(std::make_exception_ptr(NoAnswer(cause, true)));
    }
    events_.on_lost(cause);
  }

  async::Loop& loop_;
  Events events_;
  net::ChildProcess child_;
  async::Event output_ended_;
  async::Event errors_ended_;
  std::map<std::string, async::Promise<Message>, std::less<>> pending_;
  std::string probe_id_;
  std::optional<std::string> lost_;
};

}  // namespace

std::shared_ptr<Transport> open_stdio(async::Loop& loop, const net::Command& command,
                                      Transport::Events events) {
  auto transport = std::make_shared<StdioTransport>(loop, command, std::move(events));
  transport->start();
  return transport;
}

}  // namespace vitrine::mcp
