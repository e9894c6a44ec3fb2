#pragma once

#include "store/postgres/connection.hpp"

// Topics, from one node to the others, by NOTIFY and LISTEN.
namespace vitrine::store::postgres {

// The statements that announce them at the commit. `sender` is an id in hex.
std::string notify_script(std::string_view sender, const Topics& topics);

// Listens from now on, to all but that sender. Throws StoreError.
std::unique_ptr<Watcher> listen(Connection connection, std::string sender);

}  // namespace vitrine::store::postgres
