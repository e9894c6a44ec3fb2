#pragma once

#include "demo/store/database.hpp"

namespace demo {

// Stored as SQLite's user_version, which is 0 in a new file.
inline constexpr Count schema_version = 2;

// Version 1.
void create_tables(Transaction& db);
// From version 1 to 2.
void extend_tables(Transaction& db);

}  // namespace demo
