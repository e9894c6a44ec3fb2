#pragma once

#include <curl/curl.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <functional>
#include <map>
#include <memory>

#include "async/loop.hpp"

namespace vitrine::net {

// Runs libcurl's transfers on the event loop. They share a pool of connections.
// It must be owned by a shared_ptr.
class CurlDriver : public std::enable_shared_from_this<CurlDriver> {
 public:
  explicit CurlDriver(async::Loop& loop);
  CurlDriver(const CurlDriver&) = delete;
  CurlDriver& operator=(const CurlDriver&) = delete;

  // Neither may be called from one of libcurl's callbacks.
  void start(CURL* transfer, std::function<void(CURLcode)> on_done);
  void remove(CURL* transfer);

 private:
  struct Watch;

  static int on_socket(CURL*, curl_socket_t socket, int what, void* data, void*);
  static int on_timer(CURLM*, long ms, void* data);
  void open();
  void act_soon();
  void wait(const std::shared_ptr<Watch>& watch, int direction);
  void act(curl_socket_t socket, int events);

  boost::asio::io_context& context_;
  boost::asio::steady_timer timer_;
  std::map<curl_socket_t, std::shared_ptr<Watch>> watches_;
  std::map<CURL*, std::function<void(CURLcode)>> running_;
  bool will_act_ = false;
  // Last, because its clean-up still calls back.
  std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> handle_;
};

}  // namespace vitrine::net
