#include "mcp/server/http_sessions.hpp"

#include "base/crypto.hpp"

namespace vitrine::mcp::server {
namespace {

constexpr std::size_t max_sessions = 20'000;

}  // namespace

HttpSession::HttpSession(async::Loop& loop, Service& service, std::string owner)
    : id(base::random_id()),
      user(std::move(owner)),
      outbox(loop),
      session(loop, service,
              [this](const json::Raw& notification) { outbox.notify(notification); }) {}

void HttpSession::end() {
  session.close();
  outbox.finish();
}

void HttpSessions::add(const std::shared_ptr<HttpSession>& session) {
  if (by_use_.size() >= max_sessions) end(std::string(by_use_.front()->id));
  by_id_.emplace(session->id, by_use_.insert(by_use_.end(), session));
}

std::shared_ptr<HttpSession> HttpSessions::find(std::string_view id, const std::string& user) {
  const auto found = by_id_.find(std::string(id));
  if (found == by_id_.end() || (*found->second)->user != user) return nullptr;
  by_use_.splice(by_use_.end(), by_use_, found->second);
  return by_use_.back();
}

void HttpSessions::end(const std::string& id) {
  const auto place = by_id_.extract(id).mapped();
  (*place)->end();
  by_use_.erase(place);
}

}  // namespace vitrine::mcp::server
