#include "store/migrations.hpp"

#include <array>

#include "base/log.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "store/embedded.hpp"

namespace vitrine::store {

std::span<const std::string_view> migrations() {
  static const std::array scripts{embedded::v1_sql(), embedded::v2_sql(), embedded::v3_sql()};
  return scripts;
}

std::size_t format_of(Sql& sql, std::size_t newest) {
  return std::ranges::count(sql.tables(), "migrations") == 0 ? 0 : format_of_migrated(sql, newest);
}

std::size_t format_of_migrated(Sql& sql, std::size_t newest) {
  const std::size_t version = sql.run("SELECT MAX(version) FROM migrations").front().integer();
  if (version <= newest) return version;
  throw StoreError(
      fmt::format("The data was written by a newer Vitrine (format {}; this one reads up to {}).",
                  version, newest));
}

void migrate(Sql& sql, std::span<const std::string_view> scripts) {
  bool is_current = false;
  sql.transact(Sql::Intent::read,
               [&] { is_current = format_of(sql, scripts.size()) == scripts.size(); });
  if (!is_current) sql.transact(Sql::Intent::write, [&] { apply_migrations(sql, scripts); });
}

void apply_migrations(Sql& sql, std::span<const std::string_view> scripts) {
  std::size_t version = format_of(sql, scripts.size());
  if (version == 0) {
    sql.define("CREATE TABLE migrations (version BIGINT PRIMARY KEY, applied_at BIGINT)");
  }
  for (const std::string_view script : scripts.subspan(version)) {
    // So a script may hold a semicolon only at the end of a statement.
    for (const std::string_view statement : base::split(script, ';')) {
      constexpr std::string_view terms = "INDEX TERMS OF ";
      if (base::trim(statement).starts_with(terms)) {
        sql.index_terms(base::trim(statement).substr(terms.size()));
      } else if (!base::trim(statement).empty()) {
        sql.define(statement);
      }
    }
    sql.run("INSERT INTO migrations VALUES (?, ?)",
            {static_cast<std::int64_t>(++version), base::now()});
  }
}

void finish_migration(Sql& sql, const std::function<void()>& step) {
  if (!sql.finds("SELECT 1 FROM unfinished_migrations")) return;
  log::info("Upgrading the store");
  step();
  try {
    sql.purge();
  } catch (const StoreError& error) {
    log::warning("The store's file may hold old secrets until the next start: {}", error.what());
    return;
  }
  sql.transact(Sql::Intent::write, [&] { sql.run("DELETE FROM unfinished_migrations"); });
}

void for_each_key(Sql& sql, std::string_view table, std::string_view key,
                  const std::function<void(const std::string&)>& change) {
  const std::string select =
      fmt::format("SELECT DISTINCT {0} FROM {1} WHERE {0} > ? ORDER BY {0} LIMIT 500", key, table);
  for (std::vector<std::string> keys = {""}; !keys.empty();) {
    sql.transact(Sql::Intent::write, [&] {
      keys = sql.texts(select, {keys.back()});
      std::ranges::for_each(keys, change);
    });
  }
}

}  // namespace vitrine::store
