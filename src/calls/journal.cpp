#include "calls/journal.hpp"

#include "calls/ledger.hpp"

namespace vitrine::calls {

Journal::Journal(async::Loop& loop, store::Database& database)
    : loop_(loop), database_(database), next_(std::make_shared<Batch>(loop)), has_next_(loop) {
  loop_.spawn(write_batches());
}

Task<> Journal::add(const Call& call) {
  // A disk that has no room for this one may have it for the rest.
  constexpr std::size_t max_shared_bytes = 65'536;
  if (call.arguments.size() > max_shared_bytes) {
    const std::array alone{&call};
    co_return co_await write(alone);
  }
  const std::shared_ptr<Batch> batch = next_;
  batch->calls.push_back(&call);
  has_next_.set();
  if (batch->calls.size() == batch->expected) batch->is_full.set();
  co_await batch->written.wait();
  if (batch->error) std::rethrow_exception(batch->error);
}

Task<> Journal::write(std::span<const Call* const> calls) {
  return database_.append(
      [calls](store::Transaction& transaction) { ledger::record_rowless(transaction.sql, calls); });
}

// A commit costs as much as several calls do. So under load the next one waits a moment, for as
// many calls as this one has released.
Task<> Journal::write_batches() {
  constexpr std::size_t crowd = 4;
  constexpr async::Duration crowded_pace(3);
  while (true) {
    co_await has_next_.wait();
    has_next_.reset();
    const auto began = std::chrono::steady_clock::now();
    const std::shared_ptr<Batch> batch = std::exchange(next_, std::make_shared<Batch>(loop_));
    try {
      co_await write(batch->calls);
    } catch (const std::exception&) {
      batch->error = std::current_exception();
    }
    batch->written.set();
    const auto rest =
        std::chrono::ceil<async::Duration>(began + crowded_pace - std::chrono::steady_clock::now());
    next_->expected = next_->calls.size() + batch->calls.size();
    if (batch->calls.size() >= crowd && rest.count() > 0) co_await next_->is_full.wait_for(rest);
  }
}

}  // namespace vitrine::calls
