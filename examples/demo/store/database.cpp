#include "demo/store/database.hpp"

#include <sqlite3.h>

namespace demo {

Database::Database(const std::string& path) : connection_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open(path.c_str(), &opened);
  connection_.reset(opened);
  if (status != SQLITE_OK) throw std::runtime_error(sqlite3_errstr(status));
  constexpr int wait_for_other_processes_ms = 30'000;
  sqlite3_busy_timeout(opened, wait_for_other_processes_ms);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_FKEY, 1, nullptr);
}

// A writer takes the lock at once: SQLite does not wait for one that is upgraded later.
Transaction::Transaction(Database& database, Access access)
    : database_(database), turn_(database.turn_) {
  script(access == Access::write ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
  for (auto& [sql, statement] : database_.statements_) statement.reset();
  sqlite3* connection = database_.connection_.get();
  if (sqlite3_get_autocommit(connection) == 0) {
    sqlite3_exec(connection, "ROLLBACK", nullptr, nullptr, nullptr);
  }
}

void Transaction::script(const char* sql) {
  sqlite3* connection = database_.connection_.get();
  if (sqlite3_exec(connection, sql, nullptr, nullptr, nullptr) != SQLITE_OK) {
    throw std::runtime_error(sqlite3_errmsg(connection));
  }
}

Statement& Transaction::prepared(std::string_view sql) {
  auto& known = database_.statements_;
  if (const auto entry = known.find(sql); entry != known.end()) return entry->second;
  const std::string text(sql);
  return known.try_emplace(text, database_.connection_.get(), text).first->second;
}

}  // namespace demo
