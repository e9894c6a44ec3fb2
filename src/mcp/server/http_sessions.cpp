#include "mcp/server/http_sessions.hpp"

#include "base/crypto.hpp"
#include "base/text.hpp"
#include "json/write.hpp"

namespace vitrine::mcp::server {
namespace {

constexpr std::size_t max_sessions = 20'000;
constexpr std::size_t max_name_bytes = 200;
// Proxies allow about 4 KB for all the headers of a response.
constexpr std::size_t max_id_bytes = 2000;

// An id is NONCE.SETTLED.BOND. The bond needs no key: whoever works out another has a new session
// of their own, with what they could have claimed in `initialize`.
std::string bonded(std::string_view start, const std::string& user, std::string_view path) {
  const std::string bond = base::sha256_hex(json::array({start, user, path}).text());
  return fmt::format("{}.{}", start, bond.substr(0, 32));
}

std::string portable_id(const HttpSession& kept, std::string_view path) {
  const std::string name = base::abbreviate(kept.session.client_name(), max_name_bytes);
  const json::Raw settled = json::object({{"clientInfo", json::object({{"name", name}})},
                                          {"capabilities", kept.session.capabilities().declared}});
  return bonded(base::random_id() + '.' + base::to_base64(settled.text()), kept.user, path);
}

// The params of `initialize`, or null if the id was not made for that user and path.
json::Raw settled_in(std::string_view id, const std::string& user, std::string_view path) {
  if (id.size() > max_id_bytes) return {};
  const auto parts = base::split(id, '.');
  if (parts.size() != 3 || bonded(id.substr(0, id.rfind('.')), user, path) != id) return {};
  return json::Raw::try_parse(base::from_base64(parts[1]).value_or("")).value_or(json::Raw());
}

}  // namespace

HttpSession::HttpSession(async::Loop& loop, Service& service, std::string owner)
    : user(std::move(owner)),
      outbox(loop),
      session(loop, service,
              [this](const json::Raw& notification) { outbox.notify(notification); }) {}

void HttpSession::end() {
  has_ended = true;
  session.close();
  outbox.finish();
}

void HttpSessions::add(const std::shared_ptr<HttpSession>& session, std::string_view path) {
  if (scope_ == SessionsIn::any) session->id = portable_id(*session, path);
  if (session->id.empty() || session->id.size() > max_id_bytes) session->id = base::random_id();
  keep(session);
}

void HttpSessions::keep(const std::shared_ptr<HttpSession>& session) {
  if (by_use_.size() >= max_sessions) {
    by_use_.front()->end();
    by_id_.erase(by_use_.front()->id);
    by_use_.pop_front();
  }
  by_id_.emplace(session->id, by_use_.insert(by_use_.end(), session));
  if (scope_ == SessionsIn::any && !std::exchange(is_dropping_, true)) loop_.spawn(drop_idle());
}

// Its subscriptions would keep servers awake. If its client does come back, it is taken up again.
Task<> HttpSessions::drop_idle() {
  constexpr int max_idle_minutes = 5;
  while (!by_use_.empty()) {
    co_await async::sleep(loop_, std::chrono::minutes(1));
    by_use_.remove_if([this](const std::shared_ptr<HttpSession>& session) {
      const bool has_request_or_stream = session.use_count() > 1;
      session->idle_minutes = has_request_or_stream ? 0 : session->idle_minutes + 1;
      if (session->idle_minutes <= max_idle_minutes) return false;
      by_id_.erase(session->id);
      return true;
    });
  }
  is_dropping_ = false;
}

std::shared_ptr<HttpSession> HttpSessions::find(std::string_view id, const std::string& user,
                                                std::string_view path) {
  if (const auto found = by_id_.find(id); found != by_id_.end()) {
    if ((*found->second)->user != user || (*found->second)->has_ended) return nullptr;
    by_use_.splice(by_use_.end(), by_use_, found->second);
    by_use_.back()->idle_minutes = 0;
    return by_use_.back();
  }
  const json::Raw settled = scope_ == SessionsIn::any ? settled_in(id, user, path) : json::Raw();
  if (!settled.is_object()) return nullptr;
  const auto session = std::make_shared<HttpSession>(loop_, service_, user);
  session->id = id;
  session->session.take_up(settled);
  keep(session);
  return session;
}

}  // namespace vitrine::mcp::server
