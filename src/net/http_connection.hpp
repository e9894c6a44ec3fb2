#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "net/http_server.hpp"

namespace vitrine::net {

// Answers the requests on one connection, in turn, until it closes.
Task<> serve_connection(boost::asio::ip::tcp::socket socket, HttpServer::Handler handler,
                        std::size_t max_body_bytes);

}  // namespace vitrine::net
