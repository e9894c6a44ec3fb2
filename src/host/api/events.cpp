#include "apps/tool_ui.hpp"
#include "calls/call_rows.hpp"
#include "calls/referrals.hpp"
#include "host/api/followed.hpp"
#include "host/api/router.hpp"
#include "library/boards/board_rows.hpp"
#include "net/sse.hpp"
#include "upstream/pins/pins.hpp"

namespace vitrine::host::api {
namespace {

constexpr std::chrono::seconds keep_alive(20);

// In the order of their revisions, so that a page that is cut off can go on from the last.
std::string events_of(const chat::Transcript& changed) {
  std::map<std::int64_t, std::string> events;
  const auto add = [&](std::string_view name, const auto& rows, auto write) {
    for (const auto& row : rows)
      events[row.revision] = net::format_sse(name, json::Item(write(row)).text());
  };
  add("call", changed.calls, wire::call);
  add("message", changed.messages, wire::message);
  add("turn", changed.turns, wire::turn);
  add("question", changed.questions, wire::question);
  std::string text;
  for (const auto& [revision, event] : events) text += event;
  return text;
}

// An app that waits for its result then need not ask for it. It comes before the call's own event.
std::string result_event(store::Sql& sql, const chat::Transcript& changed) {
  constexpr std::int64_t max_length = 65'536;
  if (changed.calls.size() != 1) return {};
  const calls::Call& call = changed.calls.front();
  if (!call.has_card() || !call.has_result() ||
      apps::ToolUi::of(call.target.definition.value()).resource_uri.empty())
    return {};
  if (!calls::call_rows::has_result_within(sql, call.id, max_length)) return {};
  const json::Raw result = calls::call_rows::result(sql, call.id);
  return net::format_sse("result", json::object({{"call", call.id}, {"result", result}}).text());
}

// One page's stream of changes. It queues nothing: a notice only marks what to read again, so a
// slow page gets the latest state and costs no memory.
class EventStream {
 public:
  EventStream(Request request, std::string conversation, std::int64_t revision)
      : request_(std::move(request)),
        browser_key_(request_.browser_key()),
        conversation_(std::move(conversation)),
        revision_(revision),
        wake_(request_.loop) {}

  Task<> run(const net::WriteChunk& write) {
    const auto servers =
        request_.catalogue.subscribe(request_.user, [this] { mark(servers_changed_); });
    const auto rights = request_.authority.subscribe([this] { wake_.set(); });
    const auto sign_in = request_.sign_ins.watch(request_.session, request_.http.hang_up);
    const auto store =
        request_.database.subscribe([this](const std::string& topic) { hear(topic); });
    const std::stop_token& gone = request_.http.disconnected;
    const std::stop_callback on_hang_up(gone, [this] { wake_.set(); });

    while (!gone.stop_requested()) {
      wake_.reset();
      const auto session = co_await request_.sign_ins.of_browser(browser_key_);
      if (!session) co_return;
      if (session->person != request_.session.person) {
        request_.session = *session;
        servers_changed_ = saved_changed_ = boards_changed_ = watches_changed_ = true;
        referrals_changed_ = true;
        co_await write(net::format_sse("me", "{}"));
      }
      co_await write(co_await changes());
      if (!co_await wake_.wait_for(keep_alive)) co_await write(net::sse_keep_alive);
    }
  }

 private:
  void mark(bool& changed) {
    changed = true;
    wake_.set();
  }

  // An empty topic stands for all.
  void hear(const std::string& topic) {
    if (topic.empty() || topic == conversation_) mark(calls_changed_);
    if (topic.empty() || topic == chat::conversation_rows::list_topic(request_.user))
      mark(list_changed_);
    if (topic.empty() || topic == library::SavedViews::topic(request_.user) ||
        topic == library::SavedViews::shared_topic)
      mark(saved_changed_);
    if (topic.empty() || topic == library::board_rows::topic) mark(boards_changed_);
    if (topic.empty() || topic == library::watch_rows::topic(request_.user)) mark(watches_changed_);
    if (topic.empty() || is_about_referrals(topic)) mark(referrals_changed_);
    if (topic == upstream::pins::changes_topic) mark(servers_changed_);
  }

  bool is_about_referrals(const std::string& topic) const {
    return topic == calls::referrals::topic_of_user(request_.user) ||
           std::ranges::any_of(request_.session.person.roles, [&](const std::string& role) {
             return topic == calls::referrals::topic_of_role(role);
           });
  }

  Task<std::string> changes() {
    std::string text;
    if (std::exchange(servers_changed_, false)) text += net::format_sse("servers", "{}");
    if (std::exchange(list_changed_, false)) text += net::format_sse("conversations", "{}");
    if (std::exchange(saved_changed_, false)) text += net::format_sse("saved-views", "{}");
    if (std::exchange(boards_changed_, false)) text += net::format_sse("boards", "{}");
    if (std::exchange(watches_changed_, false)) text += net::format_sse("watches", "{}");
    if (std::exchange(referrals_changed_, false)) text += net::format_sse("referrals", "{}");
    if (std::exchange(calls_changed_, false) && !conversation_.empty()) {
      text += co_await request_.database.read([this](store::Sql& sql) {
        try {
          const auto changed = read_followed(sql, request_.user, conversation_, revision_);
          revision_ = changed.revision;
          return result_event(sql, changed) + events_of(changed);
        } catch (const Refusal&) {
          return net::format_sse("deleted", "{}");
        }
      });
    }
    co_return text;
  }

  Request request_;
  access::BrowserKey browser_key_;
  std::string conversation_;
  std::int64_t revision_;
  async::Event wake_;
  bool servers_changed_ = true;
  bool list_changed_ = true;
  bool saved_changed_ = true;
  bool boards_changed_ = true;
  bool watches_changed_ = true;
  bool referrals_changed_ = true;
  bool calls_changed_ = true;
};

Response stream_events(const Request& request) {
  const std::string conversation = request.query_text("conversation");
  const std::int64_t after = request.query_number("after").value_or(0);
  // Refuses another user's conversation while there is still a status to say so with.
  if (!conversation.empty()) {
    co_await request.database.read([&](store::Sql& sql) {
      return read_followed(sql, request.user, conversation,
                           std::numeric_limits<std::int64_t>::max());
    });
  }

  const auto stream = std::make_shared<EventStream>(request, conversation, after);
  co_return net::HttpResponse{
      .headers = net::sse_headers(),
      .stream = [stream](const net::WriteChunk& write) { return stream->run(write); }};
}

}  // namespace

const Routes event_routes = {
    {"GET", "/api/events", Who::signed_in, stream_events},
};

}  // namespace vitrine::host::api
