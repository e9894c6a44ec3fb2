#pragma once

#include <list>
#include <unordered_map>

#include "mcp/server/in_flight.hpp"
#include "mcp/server/outbox.hpp"
#include "mcp/server/session.hpp"

namespace vitrine::mcp::server {

// A legacy client over HTTP.
struct HttpSession {
  HttpSession(async::Loop& loop, Service& service, std::string owner);

  void end();

  std::string id;
  std::string user;
  Outbox outbox;             // For its GET stream.
  std::stop_source reading;  // Stops that stream when another takes its place.
  Session session;
  InFlight in_flight;
};

// The sessions of one endpoint. Clients seldom end theirs, so the longest unused makes room.
class HttpSessions {
 public:
  void add(const std::shared_ptr<HttpSession>& session);
  // Null if that user has none with that id.
  std::shared_ptr<HttpSession> find(std::string_view id, const std::string& user);
  void end(const std::string& id);

 private:
  std::list<std::shared_ptr<HttpSession>> by_use_;
  std::unordered_map<std::string, decltype(by_use_)::iterator> by_id_;
};

}  // namespace vitrine::mcp::server
