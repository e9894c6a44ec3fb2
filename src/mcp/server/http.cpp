#include "mcp/server/http.hpp"

#include <deque>

#include "async/event.hpp"
#include "base/crypto.hpp"
#include "base/defer.hpp"
#include "mcp/protocol.hpp"
#include "mcp/server/http_checks.hpp"
#include "mcp/server/in_flight.hpp"
#include "net/sse.hpp"

namespace vitrine::mcp::server {
namespace {

constexpr std::string_view session_header = "Mcp-Session-Id";
constexpr std::chrono::seconds keep_alive_interval(15);

// One request, between the task that works on it and the task that writes to its client.
struct Exchange {
  Exchange(async::Loop& loop, InFlight::Ticket request_ticket, const std::stop_token& disconnected)
      : ticket(std::move(request_ticket)),
        on_disconnect(disconnected, [stop = *ticket]() mutable { stop.request_stop(); }),
        changed(loop) {}

  InFlight::Ticket ticket;
  std::stop_callback<std::function<void()>> on_disconnect;
  async::Event changed;
  std::deque<json::Raw> notifications;
  bool finished = false;
  std::optional<Reply> reply;
};

Task<> work(Service& service, Message request, std::shared_ptr<Exchange> exchange, bool legacy,
            bool may_stream) {
  const Sender sender{.legacy = legacy,
                      .cancelled = exchange->ticket->get_token(),
                      .notify = [&](const json::Raw& notification) {
                        if (!may_stream) return;
                        exchange->notifications.push_back(notification);
                        exchange->changed.set();
                      }};
  exchange->reply = co_await dispatch(service, request, sender);
  exchange->finished = true;
  exchange->changed.set();
}

Task<> stream(std::shared_ptr<Exchange> exchange, const net::WriteChunk& write) {
  // A write that fails is the other way to learn that the client has gone.
  const base::Defer cancel([&] {
    if (!exchange->finished) exchange->ticket->request_stop();
  });
  auto& pending = exchange->notifications;
  while (!exchange->finished || !pending.empty()) {
    if (pending.empty()) {
      exchange->changed.reset();
      if (!co_await exchange->changed.wait_for(keep_alive_interval)) {
        co_await write(net::sse_keep_alive);
      }
    } else {
      co_await write(net::format_sse("", pending.front().text()));
      pending.pop_front();
    }
  }
  if (exchange->reply) co_await write(net::format_sse("", exchange->reply->message.text()));
}

// To a legacy client, 404 means that its session has ended, so its errors travel as 200.
int status_of(const Reply& reply, bool legacy) {
  if (legacy || !reply.error_code) return 200;
  switch (*reply.error_code) {
    case error_code::method_not_found:
      return 404;
    case error_code::invalid_params:
    case error_code::capability_missing:
    case error_code::unsupported_version:
      return 400;
    default:
      return 200;
  }
}

class Endpoint {
 public:
  Endpoint(async::Loop& loop, Service& service) : loop_(loop), service_(service) {}

  Task<net::HttpResponse> handle(const net::HttpRequest& request) {
    if (auto refusal = refuse_unless_local(request)) co_return *refusal;
    if (request.path != "/mcp") {
      co_return net::HttpResponse{.status = 404,
                                  .headers = {{"Content-Type", "text/plain; charset=utf-8"}},
                                  .body = "The MCP endpoint is at /mcp.\n"};
    }
    if (auto refusal = refuse_unless_json_post(request)) co_return *refusal;

    Message message;
    try {
      message = read_message(request.body);
      if (message.type == Message::Type::request) co_return co_await answer(request, message);
      if (const auto session = request.header(session_header)) in_flight_.notice(message, *session);
      co_return net::HttpResponse{.status = 202};
    } catch (const BadMessage& bad) {
      co_return json_response(400, bad.reply());
    } catch (const RpcError& error) {
      co_return json_response(400, Reply::refusal(message.id, error));
    }
  }

 private:
  Task<net::HttpResponse> answer(const net::HttpRequest& request, const Message& message) {
    const bool legacy = check_protocol_headers(request, message);
    // A session holds no state. Its id only lets a legacy client cancel its own requests.
    const auto session = request.header(session_header);
    const auto exchange =
        std::make_shared<Exchange>(loop_,
                                   legacy && session ? in_flight_.add(message.id, *session)
                                                     : std::make_shared<std::stop_source>(),
                                   request.disconnected);
    loop_.spawn(work(service_, message, exchange, legacy, accepts_events(request)));
    co_await exchange->changed.wait();

    // For a request that was cancelled, the stream ends with no answer.
    if (!exchange->notifications.empty() || !exchange->reply) {
      co_return net::HttpResponse{.headers = net::sse_headers(),
                                  .stream = std::bind_front(stream, exchange)};
    }
    const Reply& reply = *exchange->reply;
    const bool is_legacy_method = legacy && message.method != "server/discover";
    net::HttpResponse response = json_response(status_of(reply, is_legacy_method), reply);
    if (message.method == "initialize" && !reply.error_code) {
      response.headers.emplace_back(session_header, base::random_id());
    }
    co_return response;
  }

  async::Loop& loop_;
  Service& service_;
  InFlight in_flight_;
};

}  // namespace

net::HttpServer::Handler loopback_http_handler(async::Loop& loop, Service& service) {
  return std::bind_front(&Endpoint::handle, std::make_shared<Endpoint>(loop, service));
}

}  // namespace vitrine::mcp::server
