#include "demo/store/statement.hpp"

#include <sqlite3.h>

namespace demo {

Statement::Statement(sqlite3* connection, const std::string& sql)
    : statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(connection, sql.c_str(), -1, &prepared, nullptr) != SQLITE_OK) {
    throw std::runtime_error(sqlite3_errmsg(connection));
  }
  statement_.reset(prepared);
}

bool Statement::next_row() {
  column_ = 0;
  const int status = sqlite3_step(statement_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) check(status);
  return status == SQLITE_ROW;
}

void Statement::read(Count& number) {
  number = sqlite3_column_int64(statement_.get(), column_++);
}

void Statement::read(std::string& text) {
  text = next_text();
}

void Statement::read(Date& date) {
  const std::string text(next_text());
  date = std::chrono::year(std::stoi(text)) / std::stoi(text.substr(5)) / std::stoi(text.substr(8));
}

void Statement::read(Decimal& amount) {
  Count units = 0;
  read(units);
  amount = Decimal(units, sqlite3_column_int(statement_.get(), column_++));
}

void Statement::reset() {
  sqlite3_reset(statement_.get());
  parameter_ = 0;
}

void Statement::bind(std::nullopt_t) {
  check(sqlite3_bind_null(statement_.get(), ++parameter_));
}

void Statement::bind(Count number) {
  check(sqlite3_bind_int64(statement_.get(), ++parameter_, number));
}

void Statement::bind_real(double number) {
  check(sqlite3_bind_double(statement_.get(), ++parameter_, number));
}

void Statement::bind(std::string_view text) {
  // A null pointer would bind NULL, not the empty text.
  check(sqlite3_bind_text64(statement_.get(), ++parameter_, text.empty() ? "" : text.data(),
                            text.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

std::string_view Statement::next_text() {
  const unsigned char* text = sqlite3_column_text(statement_.get(), column_);
  const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column_++));
  return {reinterpret_cast<const char*>(text), size};
}

bool Statement::skip_null() {
  if (sqlite3_column_type(statement_.get(), column_) != SQLITE_NULL) return false;
  ++column_;
  return true;
}

void Statement::check(int status) const {
  if (status == SQLITE_OK) return;
  throw std::runtime_error(sqlite3_errmsg(sqlite3_db_handle(statement_.get())));
}

}  // namespace demo
