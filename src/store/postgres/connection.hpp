#pragma once

#include <libpq-fe.h>

#include <map>

#include "store/postgres.hpp"

namespace vitrine::store::postgres {

using Duration = std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;

// One libpq connection, on which no wait is without end. Everything here throws StoreError.
class Connection {
 public:
  Connection(std::string url, Patience patience);

  const Patience& patience() const { return patience_; }
  Connection another() const { return {url_, patience_}; }

  // It closes by itself when it is lost or silent. Nothing but open() opens it.
  bool is_open() const { return handle_ != nullptr; }
  void open();
  void close();

  // These give up when the server has been silent for that long, beyond the time for an answer.
  // `script` may have several statements, and the rows are those of the last.
  std::vector<Row> run_script(const std::string& script, Duration takes);
  std::vector<Row> run_prepared(std::string_view statement, std::span<const Param> params);

  // The payloads of the notifications that have come. Waits for one until the time is up, or the
  // descriptor `interrupt` can be read.
  std::vector<std::string> notifications(Duration limit, int interrupt);

  bool is_in_transaction() const;
  StoreError error(std::string_view cause) const;

 private:
  PGconn* opened() const;
  [[noreturn]] void lose(std::string_view cause);
  void check(int succeeded);
  void exchange(bool has_more_to_send, Duration silence);
  std::vector<Row> finish(Duration takes);

  std::string url_;
  std::string description_;
  Patience patience_;
  std::unique_ptr<PGconn, decltype(&PQfinish)> handle_{nullptr, PQfinish};
  std::map<std::string, std::string> prepared_;  // Names, by statement and kinds of parameters.
  std::string last_failure_;
  Clock::time_point next_attempt_;
};

}  // namespace vitrine::store::postgres
