#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "demo/store/statement.hpp"

namespace demo {

// One SQLite file. Threads and processes take turns through Transaction.
class Database {
 public:
  explicit Database(const std::string& path);

 private:
  friend class Transaction;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::map<std::string, Statement, std::less<>> statements_;
  std::mutex turn_;
};

enum class Access { read, write };

// Whatever is not committed is rolled back. Values are always bound, to ?1, ?2 and so on.
class Transaction {
 public:
  Transaction(Database& database, Access access);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit() { script("COMMIT"); }

  // Any number of statements, with no values.
  void script(const char* sql);

  template <class... Values>
  void execute(std::string_view sql, const Values&... values) {
    rows<Count>(sql, values...);
  }

  template <class Row, class... Values>
  std::vector<Row> rows(std::string_view sql, const Values&... values) {
    Statement& statement = prepared(sql);
    statement.start(values...);
    std::vector<Row> found;
    while (statement.next_row()) statement.read(found.emplace_back());
    return found;
  }

  template <class Row, class... Values>
  std::optional<Row> find(std::string_view sql, const Values&... values) {
    std::vector<Row> found = rows<Row>(sql, values...);
    if (found.empty()) return std::nullopt;
    return std::move(found.front());
  }

 private:
  Statement& prepared(std::string_view sql);

  Database& database_;
  std::scoped_lock<std::mutex> turn_;
};

}  // namespace demo
