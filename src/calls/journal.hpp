#pragma once

#include "calls/call.hpp"
#include "store/database.hpp"

namespace vitrine::calls {

// Writes the audit records of rowless calls. All that wait together are one job of the store, which
// needs no lock against other processes' journals.
class Journal {
 public:
  Journal(async::Loop& loop, store::Database& database);

  // Ends when the call's record is on disk. Throws store::StoreError.
  Task<> add(const Call& call);

 private:
  struct Batch {
    explicit Batch(async::Loop& loop) : is_full(loop), written(loop) {}

    std::vector<const Call*> calls;
    std::size_t expected = 0;
    async::Event is_full;  // It has that many.
    async::Event written;
    std::exception_ptr error;
  };

  Task<> write(std::span<const Call* const> calls);
  Task<> write_batches();

  async::Loop& loop_;
  store::Database& database_;
  std::shared_ptr<Batch> next_;
  async::Event has_next_;
};

}  // namespace vitrine::calls
