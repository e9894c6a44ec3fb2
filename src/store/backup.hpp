#pragma once

#include <filesystem>

#include "store/sql.hpp"

namespace vitrine::store {

// Writes one moment of a SQLite store to a new file that only this user can read. The file appears
// when it is whole and on disk. Writers are not held up. Throws StoreError, also if it exists.
void back_up(Sql& sqlite, const std::filesystem::path& file);

}  // namespace vitrine::store
