#pragma once

#include <deque>

#include "async/event.hpp"
#include "async/workers.hpp"
#include "store/notifier.hpp"
#include "store/sql.hpp"

namespace vitrine::store {

// What a write job works with.
class Transaction {
 public:
  explicit Transaction(Sql& connection) : sql(connection) {}

  // The notifier passes this on after the commit.
  void announce(std::string topic) { topics_.insert(std::move(topic)); }

  // Counts a change to the topic, announces it, and returns the new count.
  std::int64_t next_revision(const std::string& topic);

  // For a topic whose subject is gone. It is announced once more.
  void forget(const std::string& topic);
  const Topics& topics() const { return topics_; }

  Sql& sql;

 private:
  Topics topics_;
};

std::int64_t current_revision(Sql& sql, const std::string& topic);

// The store, for code on the event loop. Jobs run on other threads, and may refer to the locals of
// the task that awaits them. Both read() and write() throw StoreError, or what the job throws.
class Database final : public Notifier {
 public:
  // More writes than this are refused while they wait.
  static constexpr std::size_t max_waiting_writes = 4096;

  // Connects and migrates, which blocks: do this before the loop runs.
  Database(async::Loop& loop, const std::function<std::unique_ptr<Sql>()>& connect);

  // Both are for the time before the loop runs. The second blocks.
  void set_cipher(const std::shared_ptr<const Cipher>& cipher) {
    writer_->cipher = reader_->cipher = cipher;
  }
  void prepare(const std::function<void(Sql&)>& job) { job(*writer_); }

  // The job sees one moment of the store.
  template <class Job>
  auto read(Job job) {
    return reader_thread_.run([this, job = std::move(job)] {
      std::optional<std::invoke_result_t<Job, Sql&>> result;
      reader_->transact(Sql::Intent::read, [&] { result.emplace(job(*reader_)); });
      return std::move(*result);
    });
  }

  // Ends when the job's changes are on disk. Jobs that wait together share one commit, yet one
  // that throws undoes only its own changes.
  template <class Job, class Result = std::invoke_result_t<Job, Transaction&>>
  Task<Result> write(Job job) {
    if constexpr (std::is_void_v<Result>) {
      co_await write_erased(std::ref(job));
    } else {
      std::optional<Result> result;
      co_await write_erased([&](Transaction& transaction) { result.emplace(job(transaction)); });
      co_return std::move(*result);
    }
  }

  // The same for a job that does no harm if its changes are undone and it is run again. Such jobs
  // share one savepoint until one of them throws, as each savepoint copies the pages it changes.
  Task<> write_repeatably(std::function<void(Transaction&)> job) {
    return write_erased(std::move(job), Manner::repeatable);
  }
  // The same for a job that changes only what is this process's own: see Sql::begin().
  Task<> append(std::function<void(Transaction&)> job) {
    return write_erased(std::move(job), Manner::appending);
  }

  // See Sql::shrink().
  Task<bool> shrink();

  // Asks `holds` now and after each change to the topic. False if `stop` came before it held.
  Task<bool> wait_until(std::string topic, std::function<bool(Sql&)> holds, std::stop_token stop);

  async::Loop& loop() const { return loop_; }

  base::Subscription subscribe(Listener listener) override;

 private:
  enum class Manner { once, repeatable, appending };

  struct Write {
    bool is_repeatable() const { return manner == Manner::repeatable; }
    bool only_appends() const { return manner == Manner::appending; }

    std::function<void(Transaction&)> job;
    Manner manner;
    async::Event done;
    std::exception_ptr error;
    Topics topics;
  };

  Task<> write_erased(std::function<void(Transaction&)> job, Manner manner = Manner::once);
  Task<> write_groups();
  void commit(std::span<Write* const> offered, std::size_t& taken);
  void commit_alone(Write& write);
  std::exception_ptr attempt(std::span<Write* const> writes);
  Task<> listen_to_other_processes();
  Task<> poll_other_processes();

  async::Loop& loop_;
  std::unique_ptr<Sql> writer_;
  std::unique_ptr<Sql> reader_;
  std::unique_ptr<Watcher> watcher_;
  std::stop_source stopping_;
  base::Subscription at_stop_;  // Before the threads, so that it is called before they are joined.
  async::Workers writer_thread_;
  async::Workers reader_thread_;
  async::Workers watcher_thread_;
  std::deque<Write*> waiting_;  // Those that are being committed too.
  async::Event has_waiting_;
  base::Listeners<std::string> listeners_;
};

}  // namespace vitrine::store
