#include "store/migrations.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text.hpp"
#include "base/time.hpp"
#include "store/embedded.hpp"

namespace vitrine::store {

std::span<const std::string_view> migrations() {
  static const std::array scripts{embedded::v1_sql()};
  return scripts;
}

void migrate(Sql& sql, std::span<const std::string_view> scripts) {
  sql.transact(Sql::Intent::write, [&] {
    sql.run(
        "CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY, applied_at BIGINT)");
    std::int64_t version = sql.run("SELECT MAX(version) FROM migrations").front().integer();
    if (version > std::ssize(scripts)) {
      throw StoreError(fmt::format(
          "The data was written by a newer Vitrine (format {}; this one reads up to {}).", version,
          scripts.size()));
    }
    for (const std::string_view script : scripts.subspan(version)) {
      // So a script may hold a semicolon only at the end of a statement.
      for (const std::string_view statement : base::split(script, ';')) {
        if (!base::trim(statement).empty()) sql.run(statement);
      }
      sql.run("INSERT INTO migrations VALUES (?, ?)", {++version, base::now()});
    }
  });
}

}  // namespace vitrine::store
