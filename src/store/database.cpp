#include "store/database.hpp"

#include "store/migrations.hpp"

namespace vitrine::store {
namespace {

// SQLite cannot tell one process about another's commit, so it is asked this often.
constexpr std::chrono::milliseconds poll_interval(250);

}  // namespace

std::int64_t Transaction::next_revision(const std::string& topic) {
  announce(topic);
  return sql
      .run(
          "INSERT INTO revisions VALUES (?, 1) ON CONFLICT (topic) "
          "DO UPDATE SET revision = revisions.revision + 1 RETURNING revision",
          {topic})
      .front()
      .integer();
}

std::int64_t current_revision(Sql& sql, const std::string& topic) {
  return sql
      .first("SELECT revision FROM revisions WHERE topic = ?", {topic}, std::mem_fn(&Row::integer))
      .value_or(0);
}

Database::Database(async::Loop& loop, const std::function<std::unique_ptr<Sql>()>& connect)
    : loop_(loop),
      writer_(connect()),
      reader_(connect()),
      writer_thread_(loop, 1),
      reader_thread_(loop, 1),
      has_waiting_(loop) {
  migrate(*writer_);
  writer_->changed_elsewhere();
  loop_.spawn(write_groups());
  loop_.spawn(watch_other_processes());
}

base::Subscription Database::subscribe(Listener listener) {
  return listeners_.add(std::move(listener));
}

Task<bool> Database::wait_until(std::string topic, std::function<bool(Sql&)> holds,
                                std::stop_token stop) {
  const async::Event changed(loop_);
  const auto subscription = subscribe([&](const std::string& changed_topic) {
    if (changed_topic.empty() || changed_topic == topic) changed.set();
  });
  const std::stop_callback on_stop(stop, [&] { changed.set(); });
  while (true) {
    changed.reset();
    if (co_await read(std::ref(holds))) co_return true;
    if (stop.stop_requested()) co_return false;
    co_await changed.wait();
  }
}

Task<> Database::write_erased(std::function<void(Transaction&)> job) {
  Write write{.job = std::move(job), .done = async::Event(loop_)};
  waiting_.push_back(&write);
  has_waiting_.set();
  co_await write.done.wait();
  if (write.error) std::rethrow_exception(write.error);
  for (const std::string& topic : write.topics) listeners_.notify(topic);
}

Task<> Database::write_groups() {
  while (true) {
    co_await has_waiting_.wait();
    has_waiting_.reset();
    const std::vector<Write*> group = std::exchange(waiting_, {});
    try {
      co_await writer_thread_.run([&] { commit(group); });
    } catch (const StoreError&) {
      for (Write* write : group) {
        if (!write->error) write->error = std::current_exception();
      }
    }
    for (const Write* write : group) write->done.set();
  }
}

void Database::commit(const std::vector<Write*>& group) {
  writer_->transact(Sql::Intent::write, [&] {
    for (Write* write : group) {
      writer_->run("SAVEPOINT job");
      try {
        Transaction transaction(*writer_);
        write->job(transaction);
        write->topics = transaction.topics();
      } catch (...) {
        write->error = std::current_exception();
        writer_->run("ROLLBACK TO job");
      }
      writer_->run("RELEASE job");
    }
  });
}

Task<> Database::watch_other_processes() {
  while (true) {
    co_await async::sleep(loop_, poll_interval);
    bool changed = false;
    try {
      changed = co_await writer_thread_.run([this] { return writer_->changed_elsewhere(); });
    } catch (const StoreError&) {
      continue;  // Whoever reads or writes next is told the cause.
    }
    if (changed) listeners_.notify("");
  }
}

}  // namespace vitrine::store
