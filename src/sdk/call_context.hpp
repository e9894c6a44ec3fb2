#pragma once

#include <atomic>

#include "sdk/questions.hpp"

namespace vitrine::sdk {

// A handler's way, from its worker thread, to the request that waits on the loop.
class CallContext final : public Context {
 public:
  // Throws as Questions does.
  CallContext(async::Loop& loop, const mcp::server::Request& request,
              Handles<Questions::Record> records)
      : loop_(loop), request_(request), questions_(std::move(records), request) {}

  std::stop_token stop_token() const override { return request_.cancelled; }
  void progress(double done, std::optional<double> total, std::string_view message) override;
  void log(LogLevel level, std::string_view message) override;

  bool shows_apps() const override { return request_.peer.shows_apps(); }
  bool can_ask() const override { return request_.peer.can_elicit("form"); }
  Json client_capabilities() const override;

  std::vector<Json> request(const std::vector<InputRequest>& requests) override {
    return questions_.answers(requests);
  }

 private:
  bool within_budget();

  async::Loop& loop_;
  const mcp::server::Request& request_;
  Questions questions_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::atomic<std::int64_t> reports_ = 0;
};

}  // namespace vitrine::sdk
