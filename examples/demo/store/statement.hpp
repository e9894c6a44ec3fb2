#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <stdexcept>

#include "demo/terms.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace demo {

// A prepared SQLite statement. Every failure is a std::runtime_error.
class Statement {
 public:
  Statement(sqlite3* connection, const std::string& sql);

  // Starts afresh, with these values for ?1, ?2 and so on.
  template <class... Values>
  void start(const Values&... values) {
    reset();
    (bind(values), ...);
  }

  // False after the last row.
  bool next_row();

  // Each takes the row's next column. A Decimal takes two: its units and its scale.
  void read(Count& number);
  void read(std::string& text);
  void read(Date& date);
  void read(Decimal& amount);

  template <Named Enum>
  void read(Enum& value) {
    const Names names = names_of(value);
    const auto found = std::ranges::find(names, next_text());
    if (found == names.end()) throw std::runtime_error("The database holds an unknown name.");
    value = static_cast<Enum>(found - names.begin());
  }

  template <class T>
  void read(std::optional<T>& maybe) {
    if (!skip_null()) read(maybe.emplace());
  }

  // A struct lists the members that it is read into.
  template <class Row>
    requires requires(Row row) { row.columns(); }
  void read(Row& row) {
    std::apply([this](auto&... members) { (this->read(members), ...); }, row.columns());
  }

  void reset();

 private:
  void bind(std::nullopt_t);
  void bind(Count number);
  void bind(std::floating_point auto number) { bind_real(number); }
  void bind_real(double number);
  void bind(std::string_view text);
  void bind(Date date) { bind(text_of(date)); }
  void bind(Named auto value) { bind(name_of(value)); }

  template <class T>
  void bind(const std::optional<T>& maybe) {
    maybe ? bind(*maybe) : bind(std::nullopt);
  }

  std::string_view next_text();
  bool skip_null();
  void check(int status) const;

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
  int parameter_ = 0;
  int column_ = 0;
};

}  // namespace demo
