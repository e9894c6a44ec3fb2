#include "mcp/client/stdio_transport.hpp"

#include <fmt/core.h>

#include <map>

#include "async/promise.hpp"
#include "base/defer.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "json/write.hpp"
#include "mcp/client/errors.hpp"
#include "mcp/message_lines.hpp"
#include "mcp/protocol.hpp"
#include "net/lines.hpp"

namespace vitrine::mcp {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_output_line_bytes = 2000;
// Twice the highest limit on a message. A server whose line goes on past this will never end it.
constexpr std::size_t endless_line_bytes = std::size_t{1} << 30;
// No server refuses a shorter request for its size.
constexpr std::size_t large_request_bytes = std::size_t{64} << 10;

std::string cause_of(MessageLines::Fault fault) {
  return fault == MessageLines::Fault::over_limit
             ? fmt::format("The server sent a message over {}.", limits::message_bytes.text())
             : "Vitrine had too little memory for a message from the server.";
}

class StdioTransport final : public Transport, public std::enable_shared_from_this<StdioTransport> {
 public:
  StdioTransport(async::Loop& loop, const net::Command& command, Events events)
      : loop_(loop),
        events_(std::move(events)),
        child_(loop, command),
        output_ended_(loop),
        errors_ended_(loop) {}

  void start() {
    loop_.spawn(or_lose(shared_from_this(), read_messages(shared_from_this())));
    loop_.spawn(or_lose(shared_from_this(), read_errors(shared_from_this())));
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
    pending_.emplace(id, Pending{response, request.params.size()});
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
    write_if_read(message);
    co_return;
  }

  Task<bool> receive_unasked(std::stop_token) override { co_return false; }

  bool has_shared_stream() const override { return true; }
  bool has_response_streams() const override { return false; }

  Task<> close() override {
    lose("The connection was closed.");
    co_await child_.stop();
    child_.output().close();
    child_.errors().close();
  }

 private:
  using Self = std::shared_ptr<StdioTransport>;

  struct Pending {
    void fail(const std::string& cause) const {
      response.reject(std::make_exception_ptr(NoAnswer(cause, true)));
    }

    async::Promise<Message> response;
    std::size_t bytes;
  };

  // A server that nobody reads would look ready, and answer nothing.
  static Task<> or_lose(Self self, Task<> reading) {
    try {
      co_await std::move(reading);
    } catch (const std::exception& error) {
      self->lose(fmt::format("Vitrine could not read the server's output: {}.", error.what()));
    }
  }

  static Task<> read_messages(Self self) {
    MessageLines lines;
    for (bool more = true; more;) {
      const std::string_view bytes = co_await self->child_.output().read();
      more = !bytes.empty();
      for (const auto& line : lines.feed(more ? bytes : "\n")) self->take(line);
      if (lines.open_bytes() > endless_line_bytes)
        self->lose(cause_of(MessageLines::Fault::over_limit));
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

  // A server that asks and never reads must not fill our memory with answers.
  void write_if_read(const json::Raw& message) {
    if (child_.input().queued_bytes() <= limits::message_bytes.get()) write(message);
  }

  void report_output(std::string_view text) const {
    if (!base::trim(text).empty()) events_.on_output(base::abbreviate(text, max_output_line_bytes));
  }

  void take(const MessageLines::Line& line) {
    if (line.dropped) return skip(line.dropped->envelope, cause_of(line.dropped->fault));
    try {
      take_line(line.text);
    } catch (const std::bad_alloc&) {
      skip(Envelope::of(line.text), cause_of(MessageLines::Fault::no_memory));
    } catch (const json::ParseError& error) {
      skip(Envelope::of(line.text), "A message was skipped: " + error.cause());
    }
  }

  // A banner with no line break of its own shares a line with the message that follows it.
  void take_line(std::string_view line) {
    constexpr int max_tries = 4;
    std::size_t start = line.find('{');
    for (int tries = 0; start != std::string_view::npos && tries < max_tries; ++tries) {
      if (auto message = read_message(line.substr(start))) {
        report_output(line.substr(0, start));
        dispatch(std::move(*message));
        return;
      }
      start = line.find("{\"", start + 1);
    }
    report_output(line);
    // As with Python's NaN.
    if (line.starts_with('{')) {
      end_wait_for(Envelope::of(line),
                   "The server's message is not valid JSON-RPC, or is nested too deeply.");
    }
  }

  void skip(const Envelope& message, const std::string& cause) {
    report_output(cause);
    end_wait_for(message, cause);
  }

  // A message that cannot be used must leave neither side waiting.
  void end_wait_for(const Envelope& message, const std::string& cause) {
    const json::Raw id = message.id();
    if (id.is_null()) return;
    if (!message.method().empty())
      return write_if_read(make_error(id, {error_code::invalid_request, cause}));
    if (const auto waiting = pending_.find(id.text()); waiting != pending_.end())
      waiting->second.fail(cause);
  }

  void dispatch(Message message) {
    if (!message.is_response()) {
      events_.on_message(message);
      return;
    }
    // Some legacy servers refuse the probe with a null id.
    const auto waiting = pending_.find(message.id.is_null() ? probe_id_ : message.id.text());
    if (waiting != pending_.end()) {
      waiting->second.response.resolve(std::move(message));
    } else if (message.id.is_null() && message.type == Message::Type::error) {
      take_error_without_id(RpcError::from(message.error));
    } else {
      events_.on_message(message);
    }
  }

  // A server that drops a request for its size cannot name it. If it dropped any, it dropped the
  // largest.
  void take_error_without_id(const RpcError& error) {
    const std::string cause = fmt::format("The server could not read a message: {}", error.what());
    report_output(cause);
    const auto size = [](const auto& entry) {
      return entry.second.response.settled().is_set() ? 0 : entry.second.bytes;
    };
    const auto largest = std::ranges::max_element(pending_, {}, size);
    if (largest != pending_.end() && size(*largest) >= large_request_bytes)
      largest->second.fail(cause);
  }

  void lose(const std::string& cause) {
    if (lost_) return;
    lost_ = cause;
    for (const auto& [id, waiting] : pending_) waiting.fail(cause);
    events_.on_lost(cause);
  }

  async::Loop& loop_;
  Events events_;
  net::ChildProcess child_;
  async::Event output_ended_;
  async::Event errors_ended_;
  std::map<std::string, Pending, std::less<>> pending_;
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
