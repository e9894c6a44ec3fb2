#pragma once

#include <filesystem>
#include <memory>

#include "store/sql.hpp"

namespace vitrine::store {

// Opens vitrine.db in the data folder, as it is: see migrate(). What it creates, only this user
// can read. Several processes may open one folder. Throws StoreError.
std::unique_ptr<Sql> open_sqlite(const std::filesystem::path& folder, IfMissing if_missing);

}  // namespace vitrine::store
