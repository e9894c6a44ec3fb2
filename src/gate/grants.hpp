#pragma once

#include <vector>

#include "gate/call.hpp"
#include "store/sql.hpp"

namespace vitrine::gate {

enum class GrantScope { view, conversation, always };

constexpr auto names_of(GrantScope) {
  return std::to_array<std::string_view>({"view", "conversation", "always"});
}

// A user's standing approval of one tool, with any arguments, for one kind of caller: a grant to
// a server's apps gives the model nothing.
struct Grant {
  std::string id;
  std::string server;
  std::string tool;
  Origin origin;
  GrantScope scope;
  base::Timestamp created_at;
};

namespace grants {

// What the user may grant along with approving this call. A destructive tool always asks.
std::vector<GrantScope> scopes_for(const Call& call);

void give(store::Sql& sql, const Call& call, GrantScope scope);
bool cover(store::Sql& sql, const Call& call);

std::vector<Grant> list(store::Sql& sql, const std::string& user);
// Throws Refusal if that user has no such grant.
void revoke(store::Sql& sql, const std::string& user, const std::string& id);
// Every user's, for a tool whose definition has changed. `server` is its label.
void void_all(store::Sql& sql, const std::string& server, const std::string& tool);
void revoke_for_view(store::Sql& sql, const std::string& view);

}  // namespace grants
}  // namespace vitrine::gate
