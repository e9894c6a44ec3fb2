#include "net/http_connection.hpp"

#include <sys/resource.h>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "async/event.hpp"
#include "async/operation.hpp"
#include "base/defer.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "net/http_wire.hpp"

namespace vitrine::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;

// How long a client may send nothing, or read nothing, while the server waits for it.
constexpr std::chrono::seconds patience(75);

// So that slow uploads cannot crowd out ordinary requests.
constexpr std::size_t uncounted_body_bytes = std::size_t{64} << 10;

// What one read takes. A connection at rest keeps only the small buffer.
constexpr std::size_t small_read_bytes = 1024;
constexpr std::size_t large_read_bytes = std::size_t{64} << 10;

// Why no further connection is served. Empty if one is.
std::string why_full(std::size_t open) {
  constexpr rlim_t files_for_other_uses = 256;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  if (open > limits::connections.get())
    return fmt::format("There are {} open connections.", limits::connections.text());
  if (open > 1 && open + files_for_other_uses > files.rlim_cur)
    return fmt::format("This process may have only {} open files (ulimit -n).", files.rlim_cur);
  return {};
}

// Counts something while it lives.
auto counted(std::size_t& count) {
  ++count;
  return base::Defer([&count] { --count; });
}

HttpResponse plain(int status, std::string text) {
  // The policy matters on a sandbox origin, where a page without one would be a way out.
  return {.status = status,
          .headers = {{"Content-Type", "text/plain; charset=utf-8"},
                      {"Content-Security-Policy", "default-src 'none'; sandbox"}},
          .body = std::move(text) + '\n'};
}

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(async::Loop& loop, Socket socket, const limits::Limit& body_limit, Traffic& traffic)
      : socket_(std::move(socket)),
        timer_(loop.context()),
        has_read_(loop),
        parser_(body_limit),
        traffic_(traffic) {}

  // Throws boost::system::system_error when the client goes.
  Task<> serve(const HttpServer::Handler& handler, const HttpServer::OnTooLarge& on_too_large) {
    socket_.set_option(tcp::no_delay(true));
    socket_.non_blocking(true);
    keep_time();
    std::optional<BadRequest> refusal;
    try {
      const auto open = counted(traffic_.connections);
      if (const std::string cause = why_full(traffic_.connections); !cause.empty())
        throw BadRequest(503, cause);
      while (co_await exchange(handler)) {
      }
    } catch (const BadRequest& error) {
      refusal = error;
    }
    if (!refusal) co_return;
    if (refusal->status() == 413 && on_too_large) {
      HttpRequest request = parser_.take_unfinished();
      // A refusal does not wait for a body that may never come.
      if (socket_.available() > 0) request.body += co_await read();
      co_await on_too_large(request, refusal->what());
    }
    co_await refuse(plain(refusal->status(), refusal->what()));
  }

 private:
  // False if this was the connection's last.
  Task<bool> exchange(const HttpServer::Handler& handler) {
    const base::Defer release([this] { count_upload(0); });
    while (!parser_.complete()) {
      if (parser_.take_continue()) co_await write("HTTP/1.1 100 Continue\r\n\r\n");
      parser_.feed(co_await read());
      if (!count_upload(parser_.body_bytes()))
        throw BadRequest(
            503, fmt::format("The requests under way have {}.", limits::upload_bytes.text()));
    }
    const bool keep_alive = parser_.keep_alive();
    const bool chunked = parser_.takes_chunks();
    HttpRequest request = parser_.take();
    const base::Defer forget([this] { hung_up_.reset(); });
    request.disconnected = hung_up_.emplace().get_token();
    request.hang_up = [this] {
      error_code already_closed;
      socket_.shutdown(tcp::socket::shutdown_both, already_closed);
      report_hang_up();
    };
    start_reading(small_read_bytes);
    if (read_error_) report_hang_up();

    HttpResponse response = co_await answer(handler, request);
    const bool head_only = request.method == "HEAD";
    co_await write(format_head(response, keep_alive, chunked),
                   head_only ? std::string_view() : response.body);
    if (response.stream && !head_only) {
      request.headers = Headers();
      response.headers = Headers();
      std::string().swap(request.body);
      const WriteChunk chunk = [this, chunked](std::string_view bytes) {
        return write_in_turn(chunked ? format_chunk(bytes) : std::string(bytes));
      };
      // Without chunks a close ends the body, so one that is cut short must end in a reset.
      bool would_look_whole = !chunked;
      const base::Defer cut([&] {
        if (would_look_whole) reset();
      });
      co_await response.stream(chunk);
      would_look_whole = false;
      if (chunked) co_await write("0\r\n\r\n");
    }
    parser_.feed({});
    co_return keep_alive;
  }

  // False if there is no room for a body of that size.
  bool count_upload(std::size_t bytes) {
    if (bytes <= uncounted_body_bytes) bytes = 0;
    const std::size_t before = std::exchange(upload_bytes_, bytes);
    traffic_.upload_bytes += bytes - before;
    return bytes <= before || traffic_.upload_bytes <= limits::upload_bytes.get();
  }

  Task<HttpResponse> answer(const HttpServer::Handler& handler, HttpRequest& request) {
    const auto busy = counted(traffic_.exchanges);
    try {
      HttpResponse response = co_await handler(request);
      check_headers(response.headers);
      co_return response;
    } catch (const std::exception& error) {
      log::error("{} {}: {}", request.method, base::abbreviate(request.path, 200), error.what());
      co_return plain(500, "Internal error. The server's log has the cause.");
    }
  }

  // Closing with unread input would reset the connection before the client has read the refusal.
  Task<> refuse(const HttpResponse& response) {
    co_await write(format_head(response, false, false), response.body);
    socket_.shutdown(tcp::socket::shutdown_send);
    const auto until = Clock::now() + std::chrono::seconds(5);
    while (Clock::now() < until) co_await read();
  }

  void reset() {
    error_code already_closed;
    socket_.set_option(tcp::socket::linger(true, 0), already_closed);
    socket_.close(already_closed);
  }

  void report_hang_up() {
    if (hung_up_) hung_up_->request_stop();
  }

  // The next read starts while a request is answered, so that a client that hangs up is noticed.
  void start_reading(std::size_t bytes) {
    if (std::exchange(is_reading_, true)) return;
    if (received_.size() != bytes) received_ = std::vector<char>(bytes);
    socket_.async_read_some(asio::buffer(received_),
                            [weak = weak_from_this()](error_code error, std::size_t size) {
                              const auto self = weak.lock();
                              if (!self) return;
                              self->read_error_ = error;
                              self->read_bytes_ = size;
                              self->has_read_.set();
                              if (error) self->report_hang_up();
                            });
  }

  Task<std::string_view> read() {
    start_reading(read_bytes_ >= small_read_bytes ? large_read_bytes : small_read_bytes);
    due_ = Clock::now() + patience;
    co_await has_read_.wait();
    due_ = Clock::time_point::max();
    if (read_error_) throw boost::system::system_error(read_error_);
    has_read_.reset();
    is_reading_ = false;
    co_return std::string_view(received_.data(), read_bytes_);
  }

  Task<> write(std::string first, std::string_view second = {}) {
    const auto busy = counted(traffic_.exchanges);
    std::array<asio::const_buffer, 2> rest{asio::buffer(first), asio::buffer(second)};
    while (rest[0].size() + rest[1].size() > 0) {
      async::Completion written;
      written.count = socket_.write_some(rest, written.error);
      if (written.error == asio::error::would_block) {
        due_ = Clock::now() + patience;
        written =
            co_await async::operation([&](auto then) { socket_.async_write_some(rest, then); });
      }
      if (written.error) throw boost::system::system_error(written.error);
      const std::size_t sent = written.count;
      rest[1] += sent - std::min(sent, rest[0].size());
      rest[0] += sent;
    }
    due_ = Clock::time_point::max();
  }

  // A stream whose writes never wait must not keep the loop to itself.
  Task<> write_in_turn(std::string bytes) {
    co_await write(std::move(bytes));
    co_await async::operation(
        [&](auto then) { asio::post(socket_.get_executor(), [then] { then({}); }); });
  }

  // Closes the connection once `due_` has passed. That is cheaper than a timer for each wait.
  void keep_time() {
    const auto now = Clock::now();
    if (now >= due_) return socket_.close();
    timer_.expires_at(std::min(due_, now + patience));
    timer_.async_wait([weak = weak_from_this()](error_code) {
      if (const auto self = weak.lock()) self->keep_time();
    });
  }

  Socket socket_;
  asio::steady_timer timer_;
  Clock::time_point due_ = Clock::time_point::max();

  std::vector<char> received_;
  bool is_reading_ = false;  // Until read() has taken what came.
  async::Event has_read_;
  std::size_t read_bytes_ = 0;
  error_code read_error_;

  RequestParser parser_;
  Traffic& traffic_;
  std::size_t upload_bytes_ = 0;
  std::optional<std::stop_source> hung_up_;  // While a request is answered.
};

}  // namespace

Task<> serve_connection(async::Loop& loop, Socket socket, HttpServer::Handler handler,
                        HttpServer::OnTooLarge on_too_large, const limits::Limit* body_limit,
                        std::shared_ptr<Traffic> traffic) {
  const auto connection =
      std::make_shared<Connection>(loop, std::move(socket), *body_limit, *traffic);
  try {
    co_await connection->serve(handler, on_too_large);
  } catch (const boost::system::system_error&) {
    co_return;  // The client has gone, which is how every connection ends.
  }
}

}  // namespace vitrine::net
