#include "store/sqlite.hpp"

#include <gmock/gmock.h>
#include <sqlite3.h>
#include <unistd.h>

#include <atomic>
#include <fstream>

#include "base/defer.hpp"
#include "store/backup.hpp"
#include "store/database.hpp"
#include "store/migrations.hpp"
#include "temporary_folder.hpp"

namespace vitrine::store {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

// While it is not 0, SQLite's writes fail with this errno, as they do on such a disk.
std::atomic<int> disk_fault = 0;

ssize_t write_to_faulty_disk(int file, const void* bytes, std::size_t count, off64_t offset) {
  if (disk_fault == 0) return pwrite64(file, bytes, count, offset);
  errno = disk_fault;
  return -1;
}

class Sqlite : public testing::Test {
 protected:
  void SetUp() override {
    const auto replacement = reinterpret_cast<sqlite3_syscall_ptr>(write_to_faulty_disk);
    ASSERT_EQ(system->xSetSystemCall(system, "pwrite64", replacement), SQLITE_OK);
  }
  void TearDown() override { system->xSetSystemCall(system, nullptr, nullptr); }

  std::unique_ptr<Sql> connect() const {
    return open_sqlite(folder.path / "data", IfMissing::create);
  }

  sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
  TemporaryFolder folder;
};

std::string bytes_of(const fs::path& file) {
  return {std::istreambuf_iterator<char>(std::ifstream(file).rdbuf()), {}};
}

TEST_F(Sqlite, OnlyItsOwnerCanReadIt) {
  connect();
  EXPECT_EQ(status(folder.path / "data").permissions(), fs::perms::owner_all);
  EXPECT_EQ(status(folder.path / "data/vitrine.db").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Sqlite, ANewerStoreKeepsEveryByte) {
  migrate(*connect(), std::vector<std::string_view>(migrations().size() + 1, ""));
  for (const char* mode : {"WAL", "DELETE"}) {
    connect()->run(fmt::format("PRAGMA journal_mode = {}", mode));
    const std::string before = bytes_of(folder.path / "data/vitrine.db");
    async::Loop loop;
    EXPECT_THAT([&] { const Database database(loop, [&] { return connect(); }); },
                ThrowsMessage<StoreError>(HasSubstr("newer Vitrine")));
    EXPECT_TRUE(bytes_of(folder.path / "data/vitrine.db") == before) << mode;
  }
}

Task<std::string> save(Database& database, std::size_t bytes) {
  try {
    co_await database.write([&](Transaction& transaction) {
      transaction.sql.run("INSERT INTO revisions VALUES (?, 1)", {std::string(bytes, 'x')});
    });
    co_return "saved";
  } catch (const StoreError& error) {
    co_return error.what();
  }
}

std::vector<std::int64_t> sizes(Sql& sql) {
  return sql.all("SELECT LENGTH(topic) FROM revisions ORDER BY 1", {}, std::mem_fn(&Row::integer));
}

Task<> live_through_faults(Database& database) {
  EXPECT_EQ(co_await save(database, 1), "saved");
  for (const auto& [fault, cause] :
       {std::pair{ENOSPC, "disk is full"}, {EROFS, "Read-only file"}}) {
    disk_fault = fault;
    // The small one fails at the commit, and the large one in its statement.
    EXPECT_THAT(co_await save(database, 2), HasSubstr(cause));
    EXPECT_THAT(co_await save(database, 5'000'000), HasSubstr(cause));
    EXPECT_THAT(co_await database.read(sizes), ElementsAre(1));
  }
  disk_fault = 0;
  EXPECT_EQ(co_await save(database, 3), "saved");
  EXPECT_THAT(co_await database.read(sizes), ElementsAre(1, 3));
}

TEST_F(Sqlite, AFullOrReadOnlyDiskRefusesWritesWithTheCauseUntilItIsMended) {
  async::Loop loop;
  Database database(loop, [&] { return connect(); });
  loop.run(live_through_faults(database));
}

TEST_F(Sqlite, ABackupThatFailsLeavesNoFile) {
  const auto sql = connect();
  migrate(*sql);
  disk_fault = ENOSPC;
  const base::Defer mend([] { disk_fault = 0; });
  EXPECT_THAT([&] { back_up(*sql, folder.path / "copy.db"); },
              ThrowsMessage<StoreError>(HasSubstr("disk is full")));
  EXPECT_THAT(std::vector<fs::path>(fs::directory_iterator(folder.path), {}),
              ElementsAre(folder.path / "data"));
}

}  // namespace
}  // namespace vitrine::store
