#include "gate/grants.hpp"

#include "base/crypto.hpp"
#include "gate/refusal.hpp"

namespace vitrine::gate::grants {
namespace {

using base::name_of;

std::string scope_id(const Caller& caller, GrantScope scope) {
  if (scope == GrantScope::view) return caller.view.value();
  return scope == GrantScope::conversation ? caller.conversation : "";
}

}  // namespace

std::vector<GrantScope> scopes_for(const Call& call) {
  using enum GrantScope;
  if (call.effect == Effect::destructive || call.needs_confirmation ||
      call.caller.origin == Origin::outside)
    return {};
  if (call.caller.view) return {view, conversation, always};
  return {conversation, always};
}

void give(store::Sql& sql, const Call& call, GrantScope scope) {
  sql.run("INSERT INTO grants VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
          {base::random_id(), call.caller.user, call.server_label, call.server_fingerprint,
           call.tool, call.definition_hash, name_of(call.caller.origin), name_of(scope),
           scope_id(call.caller, scope), base::now()});
}

bool cover(store::Sql& sql, const Call& call) {
  return std::ranges::any_of(scopes_for(call), [&](GrantScope scope) {
    return !sql.run(
                   "SELECT 1 FROM grants WHERE user_id = ? AND server = ? AND fingerprint = ? "
                   "AND tool = ? AND definition_hash = ? "
                   "AND origin = ? AND scope = ? AND scope_id = ?",
                   {call.caller.user, call.server_label, call.server_fingerprint, call.tool,
                    call.definition_hash, name_of(call.caller.origin), name_of(scope),
                    scope_id(call.caller, scope)})
                .empty();
  });
}

std::vector<Grant> list(store::Sql& sql, const std::string& user) {
  return sql.all(
      "SELECT id, server, tool, origin, scope, created_at FROM grants WHERE user_id = ? "
      "ORDER BY created_at DESC",
      {user}, [](store::Row& row) {
        return Grant{row.text(),
                     row.text(),
                     row.text(),
                     base::from_name<Origin>(row.text()).value(),
                     base::from_name<GrantScope>(row.text()).value(),
                     row.integer()};
      });
}

void revoke(store::Sql& sql, const std::string& user, const std::string& id) {
  if (sql.run("DELETE FROM grants WHERE id = ? AND user_id = ? RETURNING id", {id, user}).empty()) {
    throw Refusal(Refusal::Kind::not_found, "There is no such grant.");
  }
}

void void_all(store::Sql& sql, const std::string& server, const std::string& tool) {
  sql.run("DELETE FROM grants WHERE server = ? AND tool = ?", {server, tool});
}

void revoke_for_view(store::Sql& sql, const std::string& view) {
  sql.run("DELETE FROM grants WHERE scope = 'view' AND scope_id = ?", {view});
}

}  // namespace vitrine::gate::grants
