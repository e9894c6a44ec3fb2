#pragma once

#include "gate/ledger.hpp"

namespace vitrine::gate {

// Closes what was abandoned by a process that died or a page that vanished. Every process does
// this, for all of them. It ends with the loop.
Task<> keep_house(async::Loop& loop, store::Database& database, const Ledger& ledger);

// One round of that, as of `now`.
void sweep(store::Transaction& transaction, const Ledger& ledger, base::Timestamp now);

}  // namespace vitrine::gate
