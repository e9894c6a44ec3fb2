#pragma once

#include <span>
#include <string_view>

#include "store/sql.hpp"

namespace vitrine::store {

// Script N takes a store from format version N to N + 1. A released script is never edited.
std::span<const std::string_view> migrations();

// Brings the store to the newest format, wholly or not at all. Throws StoreError, also for a
// store from a newer release, which it leaves as it is.
void migrate(Sql& sql, std::span<const std::string_view> scripts = migrations());

}  // namespace vitrine::store
