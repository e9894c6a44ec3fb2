#pragma once

#include <curl/curl.h>

#include <functional>
#include <memory>

#include "async/loop.hpp"

namespace vitrine::net {

// Runs libcurl's transfers on the event loop. They share a pool of connections.
class CurlDriver {
 public:
  explicit CurlDriver(async::Loop& loop);
  CurlDriver(const CurlDriver&) = delete;
  CurlDriver& operator=(const CurlDriver&) = delete;
  ~CurlDriver();

  // Neither may be called from one of libcurl's callbacks.
  void start(CURL* transfer, std::function<void(CURLcode)> on_done);
  void remove(CURL* transfer);

 private:
  class Multi;
  std::shared_ptr<Multi> multi_;
};

}  // namespace vitrine::net
