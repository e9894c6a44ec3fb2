#include "net/http_connection.hpp"

#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>

#include <sys/resource.h>
#include "base/defer.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "net/http_wire.hpp"

namespace vitrine::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

// How long a client may send nothing, or read nothing, while the server waits for it.
constexpr std::chrono::seconds patience(75);

// So that slow uploads cannot crowd out ordinary requests.
constexpr std::size_t uncounted_body_bytes = std::size_t{64} << 10;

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
  Connection(tcp::socket socket, const limits::Limit& body_limit, Traffic& traffic)
      : socket_(std::move(socket)),
        deadline_(socket_.get_executor()),
        parser_(body_limit),
        traffic_(traffic) {}

  // Throws boost::system::system_error when the client goes.
  Task<> serve(const HttpServer::Handler& handler) {
    socket_.set_option(tcp::no_delay(true));
    std::optional<HttpResponse> refusal;
    try {
      const auto open = counted(traffic_.connections);
      if (const std::string cause = why_full(traffic_.connections); !cause.empty())
        throw BadRequest(503, cause);
      while (co_await exchange(handler)) {
      }
    } catch (const BadRequest& error) {
      refusal = plain(error.status(), error.what());
    }
    if (refusal) co_await refuse(*refusal);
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
    HttpRequest request = parser_.take();
    const auto hung_up = std::make_shared<std::stop_source>();
    request.disconnected = hung_up->get_token();
    request.hang_up = [this, hung_up] {
      error_code already_closed;
      socket_.shutdown(tcp::socket::shutdown_both, already_closed);
      hung_up->request_stop();
    };
    watch_for_hang_up(hung_up);

    HttpResponse response = co_await answer(handler, request);
    const bool head_only = request.method == "HEAD";
    co_await write(format_head(response, keep_alive) + (head_only ? "" : response.body));
    if (response.stream && !head_only) {
      const WriteChunk chunk = [this](std::string_view bytes) {
        return write(format_chunk(bytes));
      };
      co_await response.stream(chunk);
      co_await write("0\r\n\r\n");
    }
    socket_.cancel();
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
    co_await write(format_head(response, false) + response.body);
    socket_.shutdown(tcp::socket::shutdown_send);
    const auto until = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    while (std::chrono::steady_clock::now() < until) co_await read();
  }

  void watch_for_hang_up(const std::weak_ptr<std::stop_source>& hung_up) {
    socket_.async_wait(tcp::socket::wait_read, [weak = weak_from_this(),
                                                hung_up](error_code error) {
      const auto self = weak.lock();
      const auto source = hung_up.lock();
      if (!self || !source) return;
      char next = 0;
      const auto peeked = ::recv(self->socket_.native_handle(), &next, 1, MSG_PEEK | MSG_DONTWAIT);
      if (!error && peeked < 0 && errno == EAGAIN) {
        self->watch_for_hang_up(hung_up);
      } else if (peeked == 0 || (peeked < 0 && errno != EAGAIN)) {
        source->request_stop();
      }
    });
  }

  void arm_deadline() {
    deadline_.expires_after(patience);
    deadline_.async_wait([weak = weak_from_this()](error_code cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->socket_.close();
    });
  }

  Task<std::string_view> read() {
    arm_deadline();
    const std::size_t size =
        co_await socket_.async_read_some(asio::buffer(received_), asio::use_awaitable);
    deadline_.cancel();
    co_return std::string_view(received_.data(), size);
  }

  Task<> write(std::string bytes) {
    const auto busy = counted(traffic_.exchanges);
    for (auto rest = asio::buffer(bytes); rest.size() > 0;) {
      arm_deadline();
      rest += co_await socket_.async_write_some(rest, asio::use_awaitable);
    }
    deadline_.cancel();
  }

  tcp::socket socket_;
  asio::steady_timer deadline_;
  RequestParser parser_;
  Traffic& traffic_;
  std::size_t upload_bytes_ = 0;
  std::array<char, 4096> received_{};
};

}  // namespace

Task<> serve_connection(tcp::socket socket, HttpServer::Handler handler,
                        const limits::Limit* body_limit, std::shared_ptr<Traffic> traffic) {
  const auto connection = std::make_shared<Connection>(std::move(socket), *body_limit, *traffic);
  try {
    co_await connection->serve(handler);
  } catch (const boost::system::system_error&) {
    co_return;  // The client has gone, which is how every connection ends.
  }
}

}  // namespace vitrine::net
