#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "net/http_server.hpp"

namespace vitrine::net {

// What one server's connections hold between them.
struct Traffic {
  std::size_t connections = 0;
  std::size_t upload_bytes = 0;
  std::size_t exchanges = 0;  // Requests that are being answered, apart from streams at rest.
};

// Answers the requests on one connection, in turn, until it closes.
Task<> serve_connection(boost::asio::ip::tcp::socket socket, HttpServer::Handler handler,
                        const limits::Limit* body_limit, std::shared_ptr<Traffic> traffic);

}  // namespace vitrine::net
