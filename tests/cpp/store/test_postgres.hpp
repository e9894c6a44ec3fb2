#pragma once

#include <string>

namespace vitrine::store {

// The URL of a new, empty database. The first call starts a PostgreSQL, which ends with the tests.
std::string new_postgres_database();

}  // namespace vitrine::store
