#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "net/http_server.hpp"

namespace vitrine::net {

// Asio's default would hide the executor's type, and pay for that at every operation.
using Socket =
    boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

// What one server's connections hold between them.
struct Traffic {
  std::size_t connections = 0;
  std::size_t upload_bytes = 0;
  std::size_t exchanges = 0;  // Requests that are being answered, apart from streams at rest.
};

// Answers the requests on one connection, in turn, until it closes.
Task<> serve_connection(async::Loop& loop, Socket socket, HttpServer::Handler handler,
                        HttpServer::OnTooLarge on_too_large, const limits::Limit* body_limit,
                        std::shared_ptr<Traffic> traffic);

}  // namespace vitrine::net
