#include "gate/views/permissions.hpp"

#include <fmt/format.h>

#include "base/crypto.hpp"
#include "gate/refusal.hpp"

namespace vitrine::gate {
namespace {

struct Known {
  std::string_view name;
  std::string_view feature;
};

constexpr auto known = std::to_array<Known>({{"camera", "camera"},
                                             {"microphone", "microphone"},
                                             {"geolocation", "geolocation"},
                                             {"clipboardWrite", "clipboard-write"}});

std::string_view obstacle(std::string_view name, const View& view, const apps::Settings& settings) {
  if (settings.allowed_permissions && std::ranges::count(*settings.allowed_permissions, name) == 0)
    return "The setting apps.allowedPermissions does not admit it.";
  if (!view.own_host) return "The app needs an origin of its own, and sandboxUrl has no wildcard.";
  return {};
}

}  // namespace

std::string Permissions::header() const {
  std::vector<std::string> entries;
  entries.reserve(known.size());
  for (const auto& [name, feature] : known) {
    entries.push_back(
        fmt::format("{}=({})", feature, std::ranges::count(granted, name) > 0 ? "self" : ""));
  }
  return fmt::to_string(fmt::join(entries, ", "));
}

namespace permissions {

Permissions of(store::Sql& sql, const View& view, const json::Value& declared,
               const ServerSettings& server) {
  Permissions found;
  for (const Known& permission : known) {
    const std::string name(permission.name);
    if (declared[name].is_null() || declared[name].is_false()) continue;
    if (const std::string_view cause = obstacle(name, view, server.apps); !cause.empty()) {
      found.refused.push_back({name, std::string(cause)});
      continue;
    }
    const auto allowed = sql.first(
        "SELECT allowed FROM consents "
        "WHERE user_id = ? AND server = ? AND fingerprint = ? AND permission = ?",
        {view.user, view.server, server.fingerprint(), name}, std::mem_fn(&store::Row::integer));
    if (!allowed) {
      found.undecided.push_back(name);
    } else if (*allowed != 0) {
      found.granted.push_back(name);
    } else {
      found.refused.push_back({name, "You did not allow it. Change that under Servers."});
    }
  }
  return found;
}

void decide(store::Sql& sql, const View& view, const ServerSettings& server, bool allowed) {
  const json::Value declared = view_rows::stored_ui(sql, view.template_hash)["permissions"].value();
  const Permissions asked = of(sql, view, declared, server);
  for (const std::string& name : asked.undecided) {
    sql.run("INSERT INTO consents VALUES (?, ?, ?, ?, ?, ?, ?)",
            {base::random_id(), view.user, view.server, server.fingerprint(), name, allowed,
             base::now()});
  }
}

std::vector<Consent> consents(store::Sql& sql, const std::string& user) {
  return sql.all(
      "SELECT id, server, permission, allowed, created_at FROM consents WHERE user_id = ? "
      "ORDER BY created_at DESC, permission",
      {user}, [](store::Row& row) {
        return Consent{row.text(), row.text(), row.text(), row.integer() != 0, row.integer()};
      });
}

void forget(store::Sql& sql, const std::string& user, const std::string& id) {
  if (sql.run("DELETE FROM consents WHERE id = ? AND user_id = ? RETURNING id", {id, user}).empty())
    throw Refusal(Refusal::Kind::not_found, "There is no such consent.");
}

}  // namespace permissions
}  // namespace vitrine::gate
