#include "mcp/client/open_requests.hpp"

#include "base/defer.hpp"

namespace vitrine::mcp {
namespace {

using namespace std::chrono_literals;

// How long a request that may ask keeps other users' requests waiting, or waits for them.
constexpr async::Duration turn_of_asker = 10s;
constexpr async::Duration turn_of_untried = 2s;
// A server need not answer a request that was cancelled, so its end may never be heard of.
constexpr async::Duration least_silence = 5min;

}  // namespace

void OpenRequests::Request::hold(int change) {
  holds += change;
  if (deadline) deadline->hold(holds > 0);
}

void OpenRequests::note_user(const std::string& user) {
  if (!user.empty()) users_.insert(user);
}

void OpenRequests::add(const Shared& request) {
  note_user(request->respondent.user);
  open_.push_back(request);
}

void OpenRequests::remove(const Shared& request) {
  if (const auto found = std::ranges::find(open_, request); found != open_.end())
    open_.erase(found);
  request->deadline = nullptr;
  request->ended.request_stop();
  changed_.set();
}

bool OpenRequests::is_working(const Request& request) const {
  return request.turn && (request.asking == 0 || asks_while_waiting_);
}

async::Duration OpenRequests::patience_for(const Request& request) const {
  if (!request.respondent.elicit) return 0s;
  if (askers_.contains(request.subject)) return turn_of_asker;
  return finished_.contains(request.subject) ? 0s : turn_of_untried;
}

OpenRequests::Clock::time_point OpenRequests::turn_of(const Waiter& waiter) const {
  Clock::time_point turn = waiter.since;
  const async::Duration own = patience_for(*waiter.request);
  const auto give_way_to = [&](const Request& other, Clock::time_point since) {
    if (other.respondent.user == waiter.request->respondent.user) return;
    turn = std::max(turn, std::min(since, waiter.since) + std::max(own, patience_for(other)));
  };
  for (const Shared& other : open_) {
    if (is_working(*other)) give_way_to(*other, *other->turn);
  }
  for (auto earlier = waiters_.begin(); &*earlier != &waiter; ++earlier)
    give_way_to(*earlier->request, earlier->since);
  return turn;
}

Task<> OpenRequests::await_turn(Request& request, std::stop_token stop) {
  if (takes_turns_ && users_.size() > 1) {
    const auto waiter = waiters_.insert(waiters_.end(), {&request, Clock::now()});
    const base::Defer leave([&] { waiters_.erase(waiter); });
    const std::stop_callback wake(stop, [this] { changed_.set(); });
    while (!stop.stop_requested()) {
      const auto left = std::chrono::ceil<async::Duration>(turn_of(*waiter) - Clock::now());
      if (left <= 0s) break;
      changed_.reset();
      co_await changed_.wait_for(left);
    }
  }
  request.turn = Clock::now();
}

void OpenRequests::abandon(const Request& request, async::Duration limit) {
  if (Clock::now() - swept_ > least_silence) forget_silent();
  abandoned_[request.id] = {request.respondent.user, std::max(limit, least_silence), Clock::now()};
}

void OpenRequests::note_late_progress(const json::Raw& token) {
  if (const auto found = abandoned_.find(token.text()); found != abandoned_.end())
    found->second.heard_of = Clock::now();
}

void OpenRequests::forget_silent() {
  swept_ = Clock::now();
  std::erase_if(abandoned_, [this](const auto& entry) {
    return swept_ - entry.second.heard_of > entry.second.limit;
  });
}

// Also learns from the question how the server asks.
std::set<std::string> OpenRequests::who_may_have_asked() {
  forget_silent();
  std::set<std::string> users;
  for (const auto& [id, request] : abandoned_) users.insert(request.user);
  std::vector<Shared> working;
  std::vector<Shared> waiting;
  for (const Shared& request : open_) {
    if (request->deadline) (is_working(*request) ? working : waiting).push_back(request);
  }
  const bool is_expected = std::ranges::any_of(
      working, [this](const Shared& request) { return askers_.contains(request->subject); });
  if (working.empty() && abandoned_.empty()) {
    asks_while_waiting_ = asks_while_waiting_ || !waiting.empty();
    asks_after_answering_ = asks_after_answering_ || (waiting.empty() && !users_.empty());
  }
  for (const Shared& request : working) {
    users.insert(request->respondent.user);
    if (!is_expected && abandoned_.empty()) askers_.insert(request->subject);
  }
  // A request that waits for its user is ruled out only by another that is known to ask.
  if (!is_expected) {
    for (const Shared& request : waiting) users.insert(request->respondent.user);
  }
  if (asks_after_answering_) users.insert(users_.begin(), users_.end());
  return users;
}

OpenRequests::Owners OpenRequests::owners_of_question(const Message& question) {
  const bool is_tied = !question.during.is_null();
  const std::set<std::string> users = is_tied ? std::set<std::string>() : who_may_have_asked();
  if (users.size() > 1) {
    return {.doubt =
                "Vitrine declined this question, as it names no call and may belong to another "
                "user's, which is running or was cut off. Try again later."};
  }
  Owners owners;
  std::ranges::copy_if(open_, std::back_inserter(owners.requests), [&](const Shared& request) {
    return request->deadline && request->respondent.elicit &&
           (is_tied ? request->id == question.during.text()
                    : users.contains(request->respondent.user));
  });
  if (owners.requests.empty()) owners.doubt = "There is no user to put this question to.";
  return owners;
}

OpenRequests::Shared OpenRequests::owner_of_log(const Message& log) const {
  const bool is_tied = !log.during.is_null();
  if (!is_tied && users_.size() > 1) return nullptr;
  Shared owner;
  for (const Shared& request : open_) {
    if (!request->on_log || (is_tied && request->id != log.during.text())) continue;
    if (owner) return nullptr;
    owner = request;
  }
  return owner;
}

}  // namespace vitrine::mcp
