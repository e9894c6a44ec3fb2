#include "mcp/server/stdio.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <system_error>

#include "async/event.hpp"
#include "base/defer.hpp"
#include "base/limits.hpp"
#include "json/write.hpp"
#include "mcp/protocol.hpp"
#include "mcp/server/dispatch.hpp"
#include "mcp/server/era.hpp"
#include "mcp/server/in_flight.hpp"
#include "mcp/server/outbox.hpp"
#include "net/lines.hpp"

namespace vitrine::mcp::server {
namespace {

// With this many unanswered, reading waits.
constexpr std::size_t max_requests_in_flight = 1024;

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), "Cannot serve on stdio");
  return result;
}

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(async::Loop& loop, Service& service, std::string user, net::Pipe output)
      : loop_(loop),
        service_(service),
        user_(std::move(user)),
        output_(std::move(output)),
        answered_(loop),
        session_(loop, service, [this](const json::Raw& message) { notify(message); }) {}

  Task<> serve(const net::Pipe& input) {
    net::LineSplitter lines(limits::message_bytes.get());
    for (bool ended = false; !ended;) {
      const std::string_view bytes = co_await input.read();
      ended = bytes.empty();
      // The last line counts even without its line break.
      for (const auto& line : lines.feed(ended ? "\n" : bytes)) {
        co_await until_fewer_than(max_requests_in_flight);
        if (output_.queued_bytes() > limits::message_bytes.get()) co_await output_.flush();
        receive(line);
      }
    }
    session_.close();
    closing_.request_stop();
    co_await until_fewer_than(1);
    co_await output_.flush();
  }

 private:
  void receive(const net::LineSplitter::Line& line) {
    Message message;
    try {
      if (line.too_long) {
        throw RpcError(error_code::invalid_request,
                       fmt::format("A message may have at most {}.", limits::message_bytes.text()));
      }
      message = read_message(line.text);
      if (message.type != Message::Type::request) {
        in_flight_.notice(message);
        return session_.take(message);
      }

      legacy_ = legacy_ || (message.method == "initialize" && !claims_modern(message));
      loop_.spawn(answer(shared_from_this(), message, in_flight_.add(message.id), legacy_));
      ++unanswered_;
    } catch (const BadMessage& bad) {
      send(bad.reply().message);
    } catch (const RpcError& error) {
      send(make_error(message.id, error));
    }
  }

  static Task<> answer(std::shared_ptr<Connection> self, Message request, InFlight::Ticket ticket,
                       bool legacy) {
    const Sender sender{.session = legacy ? &self->session_ : nullptr,
                        .user = self->user_,
                        .cancelled = ticket->get_token(),
                        .closing = self->closing_.get_token(),
                        .notify = std::bind_front(&Connection::notify, self.get()),
                        .request = std::bind_front(&Connection::send, self.get())};
    const auto reply = co_await dispatch(self->loop_, self->service_, request, sender);
    ticket.reset();
    if (reply) self->send(reply->message);
    --self->unanswered_;
    self->answered_.set();
  }

  Task<> until_fewer_than(std::size_t count) {
    while (unanswered_ >= count) {
      answered_.reset();
      co_await answered_.wait();
    }
  }

  void send(const json::Raw& message) const { output_.write(json::to_text(message, "\n")); }

  void notify(const json::Raw& notification) const {
    const std::size_t limit =
        is_progress_or_log(notification) ? max_waiting_bytes : limits::message_bytes.get();
    if (output_.queued_bytes() <= limit) send(notification);
  }

  async::Loop& loop_;
  Service& service_;
  std::string user_;
  net::Pipe output_;
  InFlight in_flight_;
  async::Event answered_;
  Session session_;
  std::stop_source closing_;
  std::size_t unanswered_ = 0;
  bool legacy_ = false;
};

}  // namespace

ProtocolStreams::Stream::Stream(async::Loop& loop, int standard)
    : descriptor(checked(::fcntl(standard, F_DUPFD_CLOEXEC, STDERR_FILENO + 1))),
      original_flags(::fcntl(descriptor, F_GETFL)),
      pipe(loop, descriptor) {}

ProtocolStreams::ProtocolStreams(async::Loop& loop)
    : input_(loop, STDIN_FILENO), output_(loop, STDOUT_FILENO) {
  const int nothing = checked(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  const base::Defer close([nothing] { ::close(nothing); });
  checked(::dup2(nothing, STDIN_FILENO));
  checked(::dup2(STDERR_FILENO, STDOUT_FILENO));
  // Only now, so that what was printed earlier and is still buffered goes to stderr too.
  std::fflush(stdout);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
}

// A terminal is shared with the shell, which expects to get it back blocking.
ProtocolStreams::~ProtocolStreams() {
  for (const Stream* stream : {&input_, &output_}) {
    ::fcntl(stream->descriptor, F_SETFL, stream->original_flags);
  }
}

Task<> serve_stdio(async::Loop& loop, Service& service, net::Pipe input, net::Pipe output,
                   std::string user) {
  const auto connection =
      std::make_shared<Connection>(loop, service, std::move(user), std::move(output));
  co_await connection->serve(input);
}

}  // namespace vitrine::mcp::server
