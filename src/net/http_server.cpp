#include "net/http_server.hpp"

#include <boost/asio/ip/tcp.hpp>

#include "async/event.hpp"
#include "async/operation.hpp"
#include "base/log.hpp"
#include "net/http_connection.hpp"

namespace vitrine::net {

namespace asio = boost::asio;
using asio::ip::tcp;

struct HttpServer::Listener {
  Task<> accept() {
    while (true) {
      Socket socket(loop.context());
      const boost::system::error_code error = (co_await async::operation([&](auto then) {
                                                acceptor.async_accept(socket, then);
                                              })).error;
      if (error == asio::error::operation_aborted) co_return;
      if (error) {
        // Out of descriptors, most likely. Trying again at once would spin.
        log::warning("Cannot accept a connection: {}", error.message());
        co_await async::sleep(loop, std::chrono::milliseconds(200));
        continue;
      }
      loop.spawn(
          serve_connection(loop, std::move(socket), handler, on_too_large, body_limit, traffic));
    }
  }

  async::Loop& loop;
  tcp::acceptor acceptor;
  const limits::Limit* body_limit;
  Handler handler;
  OnTooLarge on_too_large;
  std::shared_ptr<Traffic> traffic = std::make_shared<Traffic>();
};

HttpServer::HttpServer(async::Loop& loop, const Options& options) {
  try {
    const std::string host = options.host == "localhost" ? "127.0.0.1" : options.host;
    const auto found = tcp::resolver(loop.context()).resolve(host, std::to_string(options.port));
    listener_ = std::make_unique<Listener>(
        loop, tcp::acceptor(loop.context(), found.begin()->endpoint()), options.body_limit);
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error(fmt::format("Cannot listen on {} port {}: {}", options.host,
                                         options.port, error.code().message()));
  }
}

HttpServer::~HttpServer() = default;

std::uint16_t HttpServer::port() const {
  return listener_->acceptor.local_endpoint().port();
}

std::size_t HttpServer::open_connections() const {
  return listener_->traffic->connections;
}

Task<> HttpServer::settle() const {
  constexpr std::chrono::milliseconds pause(10);
  constexpr int max_pauses = 200;
  // A stream's last event is not counted until its write has begun, so the first pause is for that.
  for (int i = 0; i == 0 || (i < max_pauses && listener_->traffic->exchanges > 0); ++i)
    co_await async::sleep(listener_->loop, pause);
}

void HttpServer::serve(Handler handler, OnTooLarge on_too_large) {
  listener_->on_too_large = std::move(on_too_large);
  listener_->handler = std::move(handler);
  listener_->loop.spawn(listener_->accept());
}

}  // namespace vitrine::net
