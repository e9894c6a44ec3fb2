#pragma once

#include <set>

#include "gate/ledger.hpp"

namespace vitrine::gate {

using CallIds = std::set<std::string>;

// Closes what was abandoned by a process that died or a page that vanished. Every process does
// this, for all of them. It ends with the loop.
Task<> keep_house(async::Loop& loop, store::Database& database, const Ledger& ledger,
                  std::function<CallIds()> in_flight);

// One round of that, as of `now`. The calls that this process has in flight are not abandoned, even
// if their leases ran out while the machine slept.
void sweep(store::Transaction& transaction, const Ledger& ledger, base::Timestamp now,
           const CallIds& in_flight = {});

}  // namespace vitrine::gate
