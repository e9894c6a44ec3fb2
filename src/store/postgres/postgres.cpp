#include <fmt/ranges.h>

#include <thread>
#include <utility>

#include "base/crypto.hpp"
#include "store/postgres/dialect.hpp"
#include "store/postgres/notices.hpp"

namespace vitrine::store {
namespace {

using postgres::Clock;
using postgres::Duration;

constexpr std::int64_t write_lock = 0x76697472696e65;  // "vitrine"
constexpr std::string_view term_vector = "array_to_tsvector(string_to_array(terms, ' '))";
constexpr Duration longest_definition = std::chrono::hours(24);

class Postgres final : public Sql {
 public:
  Postgres(const std::string& url, Patience patience) : connection_(url, patience) {
    connection_.open();
  }

  std::vector<Row> execute(std::string_view statement, std::span<const Param> params) override {
    // The rest of a transaction that was cut off must not run on a new connection.
    if (!intent_) connection_.open();
    return connection_.run_prepared(statement, params);
  }

  void define(std::string_view statement) override {
    connection_.run_script(
        "SET LOCAL statement_timeout = 0; CREATE TABLE IF NOT EXISTS commit_receipts "
        "(writer TEXT PRIMARY KEY, serial BIGINT NOT NULL, time TIMESTAMPTZ NOT NULL); " +
            postgres::definition_for(statement),
        longest_definition);
  }

  std::vector<std::string> tables() override {
    return all(
        "SELECT tablename FROM pg_tables "
        "WHERE schemaname = current_schema() AND tablename <> 'commit_receipts'",
        {}, std::mem_fn(&Row::text));
  }

  // The terms are taken as they are, and so by no language's rules.
  void index_terms(std::string_view table) override {
    define(fmt::format("CREATE INDEX terms_of_{0} ON {0} USING GIN ({1})", table, term_vector));
  }

  std::vector<std::int64_t> with_terms(std::string_view table, std::span<const std::string> terms,
                                       std::int64_t limit) override {
    std::vector<std::string> parts(terms.begin(), terms.end());
    for (std::string& part : parts) {
      if (part.ends_with('*')) part.insert(part.size() - 1, ":");
    }
    // For the sake of the limit, the planner would rather read the table than the index.
    connection_.run_script("SET LOCAL enable_seqscan = off", {});
    auto ids = all(
        fmt::format("SELECT id FROM {} WHERE {} @@ CAST(? AS tsquery) LIMIT ?", table, term_vector),
        {fmt::to_string(fmt::join(parts, " & ")), limit}, std::mem_fn(&Row::integer));
    connection_.run_script("RESET enable_seqscan", {});
    return ids;
  }

  // A plain VACUUM frees the space of old rows, and leaves their bytes.
  void purge() override {
    postgres::Connection patient = connection_.another();
    patient.open();
    patient.run_script("SET statement_timeout = 0", longest_definition);
    for (const std::string& table : tables())
      patient.run_script(fmt::format(R"(VACUUM FULL "{}")", table), longest_definition);
  }

  void begin(Intent intent) override {
    const bool was_open = connection_.is_open();
    try {
      start(intent);
    } catch (const StoreError&) {
      // A connection that has lain idle may have been lost long ago.
      if (!was_open || connection_.is_open()) throw;
      start(intent);
    }
  }

  void commit(const Topics& changed) override {
    const bool writes = intent_.value_or(Intent::read) != Intent::read;
    const std::string script = writes ? next_receipt() + postgres::notify_script(id_, changed) : "";
    const bool may_change = writes && connection_.is_open();
    try {
      connection_.run_script(script + "COMMIT", connection_.patience().work);
    } catch (const StoreError& lost) {
      if (!may_change || connection_.is_open() || !was_committed(lost)) throw;
    }
    intent_.reset();
  }

  void roll_back() noexcept override {
    intent_.reset();
    try {
      if (connection_.is_in_transaction()) connection_.run_script("ROLLBACK", {});
    } catch (const std::exception&) {
      connection_.close();
    }
  }

  std::unique_ptr<Watcher> watch() override { return postgres::listen(connection_.another(), id_); }

 private:
  void start(Intent intent) {
    const Patience& patience = connection_.patience();
    connection_.open();
    try {
      if (intent == Intent::read) {
        connection_.run_script("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", {});
      } else {
        // The server ends the session of a node that stalls with the lock, and so frees it.
        connection_.run_script(fmt::format("BEGIN ISOLATION LEVEL READ COMMITTED; "
                                           "SET LOCAL idle_in_transaction_session_timeout = {}; "
                                           "SELECT pg_advisory_xact_lock{}({})",
                                           patience.work.count(),
                                           intent == Intent::append ? "_shared" : "", write_lock),
                               patience.lock);
      }
    } catch (const StoreError&) {
      roll_back();
      throw;
    }
    intent_ = intent;
  }

  // A transaction that changed something leaves its number in this writer's row. PostgreSQL's own
  // transaction ids would not do: after a crash it gives one that was lost to another transaction.
  std::string next_receipt() {
    constexpr std::string_view has_changed = "pg_current_xact_id_if_assigned() IS NOT NULL";
    std::string script = fmt::format(
        "INSERT INTO commit_receipts SELECT '{}', {}, now() WHERE {} ON CONFLICT (writer) "
        "DO UPDATE SET serial = excluded.serial, time = excluded.time; ",
        id_, ++serial_, has_changed);
    if (intent_ == Intent::append || std::exchange(has_tidied_, true)) return script;
    return script + "DELETE FROM commit_receipts WHERE time < now() - INTERVAL '1 day'; ";
  }

  // For a commit whose answer was lost. Once the write lock is ours, that transaction has ended.
  bool was_committed(const StoreError& lost) {
    constexpr Duration pause(100);
    const auto deadline = Clock::now() + connection_.patience().lock;
    while (true) {
      try {
        start(Intent::write);
        const bool found =
            !run("SELECT 1 FROM commit_receipts WHERE writer = ? AND serial = ?", {id_, serial_})
                 .empty();
        roll_back();
        return found;
      } catch (const StoreError&) {
        roll_back();
        if (Clock::now() > deadline) {
          throw StoreError(
              fmt::format("{}. Nobody can tell yet whether the change was saved.", lost.what()));
        }
        std::this_thread::sleep_for(pause);
      }
    }
  }

  postgres::Connection connection_;
  std::string id_ = base::random_id();
  std::int64_t serial_ = 0;
  bool has_tidied_ = false;
  std::optional<Intent> intent_;  // Of the transaction that has begun.
};

}  // namespace

std::unique_ptr<Sql> open_postgres(const std::string& url, IfMissing if_missing,
                                   Patience patience) {
  auto sql = std::make_unique<Postgres>(url, patience);
  if (if_missing == IfMissing::fail && std::ranges::count(sql->tables(), "migrations") == 0) {
    throw StoreError(fmt::format("There is no Vitrine data in {}.", describe_postgres(url)));
  }
  return sql;
}

bool may_migrate(Sql& postgres) {
  return postgres.finds(
      "SELECT 1 WHERE current_setting('transaction_read_only') = 'off' "
      "AND has_table_privilege('migrations', 'INSERT')");
}

}  // namespace vitrine::store
