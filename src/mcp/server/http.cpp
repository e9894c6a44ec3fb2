#include "mcp/server/http.hpp"

#include "base/defer.hpp"
#include "base/text.hpp"
#include "json/write.hpp"
#include "mcp/protocol.hpp"
#include "mcp/server/era.hpp"
#include "mcp/server/http_checks.hpp"
#include "mcp/server/listening.hpp"
#include "net/sse.hpp"
#include "net/trace.hpp"

namespace vitrine::mcp::server {
namespace {

constexpr std::string_view session_header = "Mcp-Session-Id";
constexpr std::chrono::seconds quiet_limit(15);

// One request, between the task that works on it and the task that writes to its client.
struct Exchange {
  Exchange(async::Loop& loop, std::shared_ptr<HttpSession> legacy, const Message& request,
           const net::HttpRequest& http)
      : session(std::move(legacy)),
        ticket(session ? session->in_flight.add(request.id) : std::make_shared<std::stop_source>()),
        stop(*ticket),
        can_say_cancel(session && http.header(session_header)),
        outbox(loop),
        on_disconnect(http.disconnected, [this] { hang_up(); }) {}

  // For a client that can cancel in words, a lost connection is no cancellation.
  void hang_up() {
    gone.request_stop();
    if (!can_say_cancel) stop.request_stop();
    if (listening) outbox.finish();
  }

  std::shared_ptr<HttpSession> session;
  InFlight::Ticket ticket;
  std::stop_source stop;
  std::stop_source gone;
  bool can_say_cancel;
  net::Headers headers;  // The work may outlive the request that has them.
  Outbox outbox;
  std::optional<Reply> reply;
  std::unique_ptr<Listening> listening;
  // Last, because it runs at once if the client has already gone.
  std::stop_callback<std::function<void()>> on_disconnect;
};

Task<> work(async::Loop& loop, Service& service, Message request, Sender sender,
            std::shared_ptr<Exchange> exchange) {
  exchange->reply = co_await dispatch(loop, service, request, sender);
  exchange->ticket.reset();
  exchange->outbox.finish();
}

// Here a subscription ends only with its connection, so no task need wait for that.
void open_subscription(Service& service, const Message& request, const Sender& sender,
                       Exchange& exchange) {
  try {
    era_of(request, false);
    exchange.listening = std::make_unique<Listening>(service, request, sender);
    if (exchange.gone.stop_requested()) exchange.outbox.finish();
  } catch (const RpcError& error) {
    exchange.reply = Reply::refusal(request.id, error);
    exchange.outbox.finish();
  }
}

Task<> stream(std::shared_ptr<Exchange> exchange, const net::WriteChunk& write) {
  // A write that fails is the other way to learn that the client has gone.
  const base::Defer cancel([&] {
    if (!exchange->outbox.is_finished()) exchange->hang_up();
  });
  co_await exchange->outbox.write_to(write);
  if (exchange->reply) co_await write(net::format_sse("", exchange->reply->message.text()));
}

Task<> stream_unasked(std::shared_ptr<HttpSession> session, std::stop_token disconnected,
                      const net::WriteChunk& write) {
  std::stop_source reading;
  std::exchange(session->reading, reading).request_stop();
  const std::stop_callback on_disconnect(disconnected, [&] { reading.request_stop(); });
  co_await write(net::sse_keep_alive);
  co_await session->outbox.write_to(write, reading.get_token());
}

// Mirrored parameters, and what ties a request to a trace.
bool is_for_service(std::string_view header) {
  const auto begins = [&](std::string_view start) {
    return base::same_but_for_case(header.substr(0, start.size()), start);
  };
  return begins("Mcp-Param-") || begins("trace") || begins(net::request_id_header);
}

// To a legacy client, 404 means that its session has ended, so its errors travel as 200.
int status_of(const Reply& reply, bool legacy) {
  if (reply.error_code == error_code::too_many_requests ||
      reply.error_code == error_code::overloaded)
    return static_cast<int>(*reply.error_code);
  if (legacy || !reply.error_code) return 200;
  switch (*reply.error_code) {
    case error_code::method_not_found:
      return 404;
    case error_code::invalid_params:
    case error_code::header_mismatch:
    case error_code::capability_missing:
    case error_code::unsupported_version:
      return 400;
    default:
      return 200;
  }
}

bool concerns_all_processes(const Session& session, const Message& message) {
  constexpr auto methods =
      std::to_array<std::string_view>({"notifications/cancelled", "resources/subscribe",
                                       "resources/unsubscribe", "logging/setLevel"});
  return session.is_astray(message) || std::ranges::count(methods, message.method) > 0;
}

net::HttpResponse unknown_session(const json::Raw& id) {
  return json_response(404, Reply::refusal(id, {error_code::invalid_request,
                                                "This session has ended. Send initialize again."}));
}

Task<net::HttpResponse> on_loopback(std::shared_ptr<HttpBinding> binding,
                                    const net::HttpRequest& request) {
  if (auto refusal = refuse_unless_local(request)) co_return *refusal;
  if (request.path == "/mcp") co_return co_await binding->handle(request, "");
  co_return net::HttpResponse{.status = 404,
                              .headers = {{"Content-Type", "text/plain; charset=utf-8"}},
                              .body = "The MCP endpoint is at /mcp.\n"};
}

}  // namespace

Task<net::HttpResponse> HttpBinding::handle(const net::HttpRequest& request, std::string user) {
  if (request.header(session_header) && (request.method == "GET" || request.method == "DELETE")) {
    co_return follow_or_end(request, user);
  }
  if (auto refusal = refuse_unless_json_post(request)) co_return *refusal;
  co_return co_await post(request, user);
}

net::HttpResponse HttpBinding::follow_or_end(const net::HttpRequest& request,
                                             const std::string& user) {
  const auto session = sessions_.find(*request.header(session_header), user, request.path);
  if (!session) return unknown_session({});
  if (request.method == "GET") {
    // Its `notifications/initialized` may have gone to another process.
    session->session.follow_notices();
    return {.headers = net::sse_headers(),
            .stream = std::bind_front(stream_unasked, session, request.disconnected)};
  }
  share(*session, request);
  session->end();
  return {};
}

void HttpBinding::share(const HttpSession& session, const net::HttpRequest& request) const {
  if (!tell_ || session.id.empty()) return;
  tell_(json::object({{"session", session.id},
                      {"user", session.user},
                      {"path", request.path},
                      {"ends", request.method == "DELETE"},
                      {"message", request.body}}));
}

void HttpBinding::overhear(const json::Raw& news) {
  const json::Value told = news.value();
  const auto session =
      sessions_.find(told["session"].string(), told["user"].string(), told["path"].string());
  if (!session) return;
  if (told["ends"].is_true()) return session->end();
  try {
    const Message message = read_message(told["message"].string());
    if (message.type == Message::Type::request) {
      session->session.answer(message);
    } else {
      session->in_flight.notice(message);
      session->session.take(message);
    }
  } catch (const RpcError&) {
    return;  // The process that got the request has refused it too.
  }
}

Task<net::HttpResponse> HttpBinding::post(const net::HttpRequest& request,
                                          const std::string& user) {
  Message message;
  try {
    message = read_message(request.body);
    const bool is_request = message.type == Message::Type::request;
    std::shared_ptr<HttpSession> session;
    if (!is_request || check_protocol_headers(request, message)) {
      // A legacy client that keeps no session gets a fresh one for each request.
      const auto id =
          message.method == "initialize" ? std::nullopt : request.header(session_header);
      session = id ? sessions_.find(*id, user, request.path)
                   : std::make_shared<HttpSession>(loop_, service_, user);
      if (!session) co_return unknown_session(message.id);
    }
    if (session && concerns_all_processes(session->session, message)) share(*session, request);
    if (is_request) co_return co_await answer(request, message, user, session);
    session->in_flight.notice(message);
    session->session.take(message);
    co_return net::HttpResponse{.status = 202};
  } catch (const BadMessage& bad) {
    co_return json_response(400, bad.reply());
  } catch (const RpcError& error) {
    co_return json_response(400, Reply::refusal(message.id, error));
  }
}

Task<net::HttpResponse> HttpBinding::answer(const net::HttpRequest& request, const Message& message,
                                            const std::string& user,
                                            std::shared_ptr<HttpSession> session) {
  const auto exchange = std::make_shared<Exchange>(loop_, session, message, request);
  Outbox& outbox = exchange->outbox;
  Sender sender{.session = session ? &session->session : nullptr,
                .user = user,
                .cancelled = exchange->stop.get_token(),
                .closing = exchange->gone.get_token(),
                .notify = [](const json::Raw&) {}};
  const bool takes_events = accepts_events(request);
  if (takes_events) {
    sender.notify = [&outbox](const json::Raw& notification) { outbox.notify(notification); };
    sender.request = [&outbox](const json::Raw& asked) { outbox.add(asked); };
  }
  if (!session && message.method == "subscriptions/listen") {
    open_subscription(service_, message, sender, *exchange);
  } else {
    for (const auto& header : request.headers) {
      if (is_for_service(header.first)) exchange->headers.push_back(header);
    }
    sender.headers = &exchange->headers;
    loop_.spawn(work(loop_, service_, message, std::move(sender), exchange));
  }
  // Proxies give up on a response that has not begun, so a slow one becomes a stream.
  const bool may_stream = takes_events && message.method != "initialize";
  while (!co_await outbox.changes_within(quiet_limit) && !may_stream) {
  }

  // For a request that was cancelled, the stream ends with no answer.
  if (!outbox.empty() || !exchange->reply) {
    co_return net::HttpResponse{.headers = net::sse_headers(),
                                .stream = std::bind_front(stream, exchange)};
  }
  const Reply& reply = *exchange->reply;
  const bool is_legacy_method = session && message.method != "server/discover";
  net::HttpResponse response = json_response(status_of(reply, is_legacy_method), reply);
  if (message.method == "initialize" && !reply.error_code) {
    sessions_.add(session, request.path);
    response.headers.emplace_back(session_header, session->id);
  }
  co_return response;
}

net::HttpServer::Handler loopback_http_handler(async::Loop& loop, Service& service) {
  return std::bind_front(on_loopback,
                         std::make_shared<HttpBinding>(loop, service, SessionsIn::this_process));
}

}  // namespace vitrine::mcp::server
