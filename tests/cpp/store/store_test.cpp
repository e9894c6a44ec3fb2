#include <gmock/gmock.h>

#include <thread>

#include "store/database.hpp"
#include "store/migrations.hpp"
#include "store/sqlite.hpp"
#include "temporary_folder.hpp"

namespace vitrine::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Scripts = std::vector<std::string_view>;

class Store : public testing::Test {
 protected:
  std::unique_ptr<Sql> connect() const {
    return open_sqlite(folder.path / "data", IfMissing::create);
  }

  std::int64_t version() const {
    return connect()->run("SELECT MAX(version) FROM migrations").front().integer();
  }

  TemporaryFolder folder;
};

TEST_F(Store, MigratesInStepsAndKeepsTheData) {
  migrate(*connect(), Scripts{"CREATE TABLE t (a TEXT); INSERT INTO t VALUES ('kept');"});
  migrate(*connect(), Scripts{"is not run again", "ALTER TABLE t ADD b TEXT"});
  EXPECT_EQ(version(), 2);
  EXPECT_EQ(connect()->run("SELECT a, b FROM t").at(0).text(), "kept");
}

TEST_F(Store, AFailedMigrationChangesNothing) {
  migrate(*connect(), Scripts{"CREATE TABLE t (a TEXT)"});
  EXPECT_THROW(migrate(*connect(), Scripts{"", "DROP TABLE t; nonsense"}), StoreError);
  EXPECT_EQ(version(), 1);
  EXPECT_TRUE(connect()->run("SELECT a FROM t").empty());
}

TEST_F(Store, RefusesDataFromANewerRelease) {
  migrate(*connect(), Scripts(migrations().size() + 1, ""));
  EXPECT_THAT([&] { migrate(*connect()); }, ThrowsMessage<StoreError>(HasSubstr("newer Vitrine")));
}

TEST_F(Store, ManyMayCreateItAtOnce) {
  {
    std::vector<std::jthread> threads(8);
    for (auto& thread : threads)
      thread = std::jthread([&] { EXPECT_NO_THROW(migrate(*connect())); });
  }
  EXPECT_EQ(version(), migrations().size());
}

TEST_F(Store, OnlyItsOwnerCanReadIt) {
  using std::filesystem::perms;
  connect();
  EXPECT_EQ(status(folder.path / "data").permissions(), perms::owner_all);
  EXPECT_EQ(status(folder.path / "data/vitrine.db").permissions(),
            perms::owner_read | perms::owner_write);
}

TEST_F(Store, KeepsEmptyTextNulAndNullApart) {
  const std::string with_nul("a\0b", 3);
  Row row =
      connect()
          ->run("SELECT ?, ?, ?", {std::string_view(), with_nul, std::optional<std::string>()})
          .at(0);
  EXPECT_EQ(row.maybe_text(), "");
  EXPECT_EQ(row.maybe_text(), with_nul);
  EXPECT_EQ(row.maybe_text(), std::nullopt);
}

Task<> bump(Database& database, std::string topic) {
  co_await database.write([&](Transaction& transaction) {
    transaction.next_revision(topic);
    if (topic == "bad") throw std::range_error("this job fails");
  });
}

TEST_F(Store, AFailedJobUndoesOnlyItselfAndIsNotAnnounced) {
  async::Loop loop;
  Database database(loop, [&] { return connect(); });
  std::vector<std::string> announced;
  const auto subscription =
      database.subscribe([&](const auto& topic) { announced.push_back(topic); });
  loop.spawn(bump(database, "first"));
  loop.spawn(bump(database, "bad"));
  loop.run(bump(database, "last"));

  EXPECT_THAT(announced, ElementsAre("first", "last"));
  EXPECT_THAT(connect()->all("SELECT topic FROM revisions ORDER BY 1", {}, std::mem_fn(&Row::text)),
              ElementsAre("first", "last"));
}

TEST_F(Store, AnnouncesACommitFromElsewhere) {
  async::Loop loop;
  Database database(loop, [&] { return connect(); });
  const async::Event heard(loop);
  std::vector<std::string> announced;
  const auto subscription = database.subscribe([&](const auto& topic) {
    announced.push_back(topic);
    heard.set();
  });
  connect()->run("INSERT INTO revisions VALUES ('elsewhere', 1)");
  loop.run(heard.wait());
  EXPECT_THAT(announced, ElementsAre(""));
}

}  // namespace
}  // namespace vitrine::store
