#include <gmock/gmock.h>

#include <random>
#include <thread>

#include "store/database.hpp"
#include "store/migrations.hpp"
#include "store/postgres.hpp"
#include "store/sqlite.hpp"
#include "store/test_postgres.hpp"
#include "temporary_folder.hpp"

namespace vitrine::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Scripts = std::vector<std::string_view>;

class Store : public testing::TestWithParam<std::string> {
 protected:
  std::unique_ptr<Sql> connect() const {
    return url.empty() ? open_sqlite(folder.path, IfMissing::create)
                       : open_postgres(url, IfMissing::create);
  }

  std::int64_t version() const {
    return connect()->run("SELECT MAX(version) FROM migrations").front().integer();
  }

  std::unique_ptr<Sql> with(std::string_view script) const {
    auto sql = connect();
    migrate(*sql, Scripts{script});
    return sql;
  }

  TemporaryFolder folder;
  std::string url = GetParam() == "PostgreSQL" ? new_postgres_database() : "";
};

INSTANTIATE_TEST_SUITE_P(On, Store, testing::Values("SQLite", "PostgreSQL"),
                         [](const auto& one) { return one.param; });

std::vector<std::string> texts(Sql& sql, std::string_view query, Params params = {}) {
  return sql.all(query, params, std::mem_fn(&Row::text));
}

TEST_P(Store, MigratesInStepsAndKeepsTheData) {
  migrate(*connect(), Scripts{"CREATE TABLE t (a TEXT); INSERT INTO t VALUES ('kept');"});
  migrate(*connect(), Scripts{"is not run again", "ALTER TABLE t ADD b TEXT"});
  EXPECT_EQ(version(), 2);
  EXPECT_EQ(connect()->run("SELECT a, b FROM t").at(0).text(), "kept");
}

TEST_P(Store, AFailedMigrationChangesNothing) {
  migrate(*connect(), Scripts{"CREATE TABLE t (a TEXT)"});
  EXPECT_THROW(migrate(*connect(), Scripts{"", "DROP TABLE t; nonsense"}), StoreError);
  EXPECT_EQ(version(), 1);
  EXPECT_TRUE(connect()->run("SELECT a FROM t").empty());
}

TEST_P(Store, RefusesDataFromANewerRelease) {
  migrate(*connect(), Scripts(migrations().size() + 1, ""));
  EXPECT_THAT([&] { migrate(*connect()); }, ThrowsMessage<StoreError>(HasSubstr("newer Vitrine")));
  EXPECT_THAT(connect()->tables(), ElementsAre("migrations"));
  EXPECT_EQ(version(), migrations().size() + 1);
}

TEST_P(Store, ManyMayCreateItAtOnce) {
  {
    std::vector<std::jthread> threads(8);
    for (auto& thread : threads)
      thread = std::jthread([&] { EXPECT_NO_THROW(migrate(*connect())); });
  }
  EXPECT_EQ(version(), migrations().size());
}

TEST_P(Store, KeepsEmptyTextNulAndNullApart) {
  const std::string with_nul("a\0b", 3);
  Row row =
      connect()
          ->run("SELECT ?, ?, ?", {std::string_view(), with_nul, std::optional<std::string>()})
          .at(0);
  EXPECT_EQ(row.maybe_text(), "");
  EXPECT_EQ(row.maybe_text(), with_nul);
  EXPECT_EQ(row.maybe_text(), std::nullopt);
}

TEST_P(Store, AnyBytesComeBackAndAreFoundAgain) {
  const auto sql = with("CREATE TABLE t (a TEXT PRIMARY KEY, n BIGINT)");
  const std::vector<std::string> parts = {{'\0'},
                                          "\x01",
                                          "\x01\xef\x9c\x80",
                                          "\xff",
                                          "\xc0\x80",
                                          "\xed\xa0\x80",
                                          "\xf4\x90\x80\x80",
                                          "\xea\xb0",
                                          "울",
                                          "😀",
                                          "\\",
                                          "'",
                                          "?",
                                          "a"};
  std::mt19937 random(9);  // NOLINT(bugprone-random-generator-seed)
  sql->transact(Sql::Intent::write, [&] {
    for (std::int64_t n = 0; n < 300; ++n) {
      std::string text = std::to_string(n);
      for (auto left = random() % 6; left > 0; --left) text += parts[random() % parts.size()];
      sql->run("INSERT INTO t VALUES (?, ?)", {text, n});
      Row row = sql->run("SELECT a, n FROM t WHERE a = ?", {text}).at(0);
      EXPECT_EQ(row.text(), text);
      EXPECT_EQ(row.integer(), n);
    }
  });
}

TEST_P(Store, TextIsOrderedByBytesAndOnlyAsciiHasACase) {
  const auto sql = with("CREATE TABLE t (a TEXT) -- It's a comment, isn't it?");
  const std::string nul(1, '\0');
  for (const std::string& text : std::vector<std::string>{"b", "É", "a", "B", "\x01", nul, "_"}) {
    sql->run("INSERT INTO t VALUES (?)", {text});
  }
  EXPECT_THAT(texts(*sql, "SELECT a FROM t ORDER BY a"),
              ElementsAre(nul, "\x01", "B", "_", "a", "b", "É"));
  EXPECT_THAT(texts(*sql, "SELECT a || '?' FROM t WHERE a LIKE ? ORDER BY a", {"b"}),
              ElementsAre("B?", "b?"));
  EXPECT_THAT(texts(*sql, "SELECT LOWER(?)", {"AÉ"}), ElementsAre("aÉ"));
}

TEST_P(Store, NumbersHave64BitsAndIdsCountUp) {
  const auto sql = with("CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER)");
  constexpr std::int64_t large = (std::int64_t{1} << 62) + 1;
  for (const auto n : {std::optional(large), std::optional<std::int64_t>(), std::optional(-1L)}) {
    sql->run("INSERT INTO t (n) VALUES (?)", {n});
    EXPECT_EQ(sql->run("SELECT ? IS NULL", {n}).at(0).integer(), !n);
  }
  Row row = sql->run("SELECT MAX(id), COUNT(n), SUM(n) FROM t").at(0);
  EXPECT_EQ(row.integer(), 3);
  EXPECT_EQ(row.integer(), 2);
  EXPECT_EQ(row.integer(), large - 1);
}

TEST_P(Store, KeepsAResultOf50Megabytes) {
  const auto sql = with("CREATE TABLE t (a TEXT)");
  const std::string large(50 << 20, 'x');
  sql->run("INSERT INTO t VALUES (?)", {large});
  EXPECT_TRUE(sql->run("SELECT a FROM t").at(0).text() == large);
}

TEST_P(Store, AReadSeesOneMoment) {
  const auto sql = with("CREATE TABLE t (a TEXT)");
  sql->transact(Sql::Intent::read, [&] {
    EXPECT_THAT(texts(*sql, "SELECT a FROM t"), ElementsAre());
    connect()->run("INSERT INTO t VALUES ('late')");
    EXPECT_THAT(texts(*sql, "SELECT a FROM t"), ElementsAre());
  });
  EXPECT_THAT(texts(*sql, "SELECT a FROM t"), ElementsAre("late"));
}

TEST_P(Store, AWriteIsTheOnlyWriter) {
  const auto sql = with("CREATE TABLE t (n BIGINT); INSERT INTO t VALUES (0)");
  const auto count_up = [&] {
    const auto own = connect();
    for (int i = 0; i < 25; ++i) {
      own->transact(Sql::Intent::write, [&] {
        own->run("UPDATE t SET n = ?", {own->run("SELECT n FROM t").at(0).integer() + 1});
      });
    }
  };
  {
    std::vector<std::jthread> threads(4);
    for (auto& thread : threads) thread = std::jthread(count_up);
  }
  EXPECT_EQ(sql->run("SELECT n FROM t").at(0).integer(), 100);
}

Task<> bump(Database& database, std::string topic) {
  co_await database.write([&](Transaction& transaction) {
    transaction.next_revision(topic);
    if (topic == "bad") throw std::range_error("this job fails");
    if (topic == "bad SQL") transaction.sql.run("INSERT INTO revisions VALUES ('first', 1)");
  });
}

TEST_P(Store, AFailedJobUndoesOnlyItselfAndIsNotAnnounced) {
  async::Loop loop;
  Database database(loop, [&] { return connect(); });
  std::vector<std::string> announced;
  const auto subscription =
      database.subscribe([&](const auto& topic) { announced.push_back(topic); });
  loop.spawn(bump(database, "first"));
  loop.spawn(bump(database, "bad"));
  loop.spawn(bump(database, "bad SQL"));
  loop.run(bump(database, "last"));

  EXPECT_THAT(announced, ElementsAre("first", "last"));
  EXPECT_THAT(connect()->all("SELECT topic FROM revisions ORDER BY 1", {}, std::mem_fn(&Row::text)),
              ElementsAre("first", "last"));
}

Task<> bump_repeatably(Database& database, std::string topic, std::vector<std::string>& failed) {
  try {
    co_await database.write_repeatably([&](Transaction& transaction) {
      transaction.next_revision("all");
      transaction.announce(topic);
      if (topic == "bad") throw std::range_error("this job fails");
      if (topic == "bad SQL") transaction.sql.run("INSERT INTO revisions VALUES ('all', 1)");
    });
  } catch (const std::runtime_error&) {
    failed.push_back(topic);
  }
}

TEST_P(Store, JobsThatShareASavepointCountOnceEachAndFailAlone) {
  async::Loop loop;
  Database database(loop, [&] { return connect(); });
  std::vector<std::string> failed;
  std::vector<std::string> announced;
  const auto subscription = database.subscribe([&](const auto& topic) {
    if (topic != "all") announced.push_back(topic);
  });
  for (const char* topic : {"a", "bad", "b", "bad SQL", "c"})
    loop.spawn(bump_repeatably(database, topic, failed));
  loop.run(bump(database, "last"));

  EXPECT_THAT(failed, ElementsAre("bad", "bad SQL"));
  EXPECT_THAT(announced, ElementsAre("a", "b", "c", "last"));
  EXPECT_EQ(current_revision(*connect(), "all"), 3);
}

TEST_P(Store, AnnouncesACommitFromElsewhere) {
  async::Loop loop;
  Database database(loop, [&] { return connect(); });
  const async::Event heard(loop);
  std::vector<std::string> announced;
  const auto subscription = database.subscribe([&](const auto& topic) {
    announced.push_back(topic);
    heard.set();
  });
  const auto other = connect();
  other->transact(Sql::Intent::write,
                  [&] { other->run("INSERT INTO revisions VALUES ('elsewhere', 1)"); });
  loop.run(async::until(heard));
  EXPECT_THAT(announced, ElementsAre(""));
}

TEST_P(Store, StopsWritingOnceANewerReleaseHasMigrated) {
  async::Loop loop;
  Database database(loop, [&] { return connect(); });
  migrate(*connect(), Scripts(migrations().size() + 1, ""));
  EXPECT_THAT([&] { loop.run(bump(database, "late")); },
              ThrowsMessage<StoreError>(HasSubstr("newer Vitrine")));
  EXPECT_THAT(texts(*connect(), "SELECT topic FROM revisions"), ElementsAre());
}

Task<> write_nothing(Database& database, std::vector<std::string>& outcomes) {
  try {
    co_await database.write([](Transaction&) {});
    outcomes.emplace_back("saved");
  } catch (const StoreError& error) {
    outcomes.emplace_back(error.what());
  }
}

Task<> flood(async::Loop& loop, Database& database, Sql& blocker) {
  constexpr std::size_t count = Database::max_waiting_writes + 2;
  std::vector<std::string> outcomes;
  blocker.begin(Sql::Intent::write);
  for (std::size_t i = 0; i < count; ++i) loop.spawn(write_nothing(database, outcomes));
  while (outcomes.size() < 2) co_await async::sleep(loop, async::Duration(1));
  EXPECT_THAT(outcomes, ElementsAre(HasSubstr("overloaded"), HasSubstr("overloaded")));

  blocker.roll_back();
  while (outcomes.size() < count) co_await async::sleep(loop, async::Duration(10));
  co_await write_nothing(database, outcomes);
  EXPECT_EQ(std::ranges::count(outcomes, "saved"), Database::max_waiting_writes + 1);
}

TEST_P(Store, AFullQueueRefusesAtOnceAndThenDrains) {
  async::Loop loop;
  Database database(loop, [&] { return connect(); });
  loop.run(flood(loop, database, *connect()));
}

}  // namespace
}  // namespace vitrine::store
