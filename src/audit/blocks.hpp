#pragma once

#include "audit/filter.hpp"
#include "store/sql.hpp"

// An index that is built behind the calls' backs: for each block of the log, which tools and
// decisions it has, and when. It leaves out users, as it would then be about as long as the log.
namespace vitrine::audit::blocks {

struct Ids {
  std::int64_t first;
  std::int64_t last;
};

// For a write transaction. It does one block, and is true if there may be more.
bool index_next(store::Sql& sql);

// The newest stretch before that id in which a record may match. Nothing if there is none.
std::optional<Ids> candidate_before(store::Sql& sql, const Filter& filter, std::int64_t before);

// The first record that a search would wrongly pass over.
std::optional<std::int64_t> first_hidden(store::Sql& sql);

}  // namespace vitrine::audit::blocks
