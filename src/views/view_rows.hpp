#pragma once

#include "calls/request.hpp"

namespace vitrine::views {

// The outer frame of a view, which the sandbox site serves.
struct Frame {
  std::string id;
  // Whether it is served from a host name that no other has.
  bool own_host = false;
  // Its headers.
  std::string csp;
  std::string permissions_policy;
};

// One mount of an app. What an app may do follows from this, and from nothing that it says.
struct View {
  // What its app keeps in one system does not reach another.
  std::string storage_key() const {
    return scope.place.system.empty() ? server : scope.place.system + '/' + server;
  }
  Frame frame() const { return {id, own_host, csp, permissions_policy}; }

  // A call by its app, which cannot choose the scope or the server.
  calls::Request request(std::string tool, std::string arguments = "null") const;

  std::string id;
  access::Scope scope;
  std::string card;
  std::string sign_in;  // The id of the one that it ends with.
  std::string server;
  std::string template_hash;
  apps::Dialect dialect = apps::Dialect::mcp_app;
  bool built_in = false;
  // As in Frame.
  bool own_host = false;
  std::string csp;
  std::string permissions_policy;
};

// Views in the store. A closed view has no authority, and is kept for its log.
namespace view_rows {

void insert(store::Sql& sql, const View& view);
void close(store::Sql& sql, const std::string& id);
// Returns how many.
std::int64_t remove_closed_before(store::Sql& sql, base::Timestamp time, std::int64_t most);

// These see open views only. The second throws Refusal if that user has no such view.
std::optional<View> find(store::Sql& sql, const std::string& id);
View get_own(store::Sql& sql, const std::string& user, const std::string& id);
// A user's open ones, apart from that many of the newest.
std::vector<std::string> beyond_newest(store::Sql& sql, const std::string& user, std::size_t count);
// The open ones that are older than that, or whose sign-in has ended.
std::vector<std::string> outlived(store::Sql& sql, base::Timestamp opened_before,
                                  std::int64_t most);

bool has_drawn_for(store::Sql& sql, const std::string& hash, const std::string& user);

}  // namespace view_rows
}  // namespace vitrine::views
