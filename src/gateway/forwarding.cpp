#include "gateway/forwarding.hpp"

#include "base/crypto.hpp"
#include "calls/call_rows.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::gateway {
namespace {

using mcp::server::Request;

constexpr async::Duration heartbeat = std::chrono::seconds(3);

// Empty for a state that no gateway has made.
std::string address_in(const Request& request) {
  const std::string state = request.params["requestState"].value().string();
  const std::size_t end = state.find('.');
  return end == base::random_id_length ? state.substr(0, end) : "";
}

std::string cancel_address(const std::string& reply_to) {
  return reply_to + " cancel";
}

Task<> beat(async::Loop* loop, store::NodeMail* mail, std::string address, std::stop_token done) {
  while (!done.stop_requested()) {
    mail->send(address, json::object());
    co_await async::sleep(*loop, heartbeat, done);
  }
}

json::Raw error_letter(const mcp::RpcError& error) {
  return json::object({{"error", json::object({{"code", error.code()},
                                               {"message", error.what()},
                                               {"data", error.data()}})}});
}

}  // namespace

Forwarding::Forwarding(async::Loop& loop, store::NodeMail& mail, mcp::server::Service& service)
    : loop_(loop),
      mail_(mail),
      service_(service),
      address_(base::random_id()),
      letters_(mail.receive(address_,
                            [this](const json::Raw& letter) { loop_.spawn(serve(letter)); })) {}

bool Forwarding::is_for_another_node(const Request& request) const {
  const std::string address = address_in(request);
  return mail_.is_open() && !address.empty() && !mail_.has_reader(address);
}

Task<json::Raw> Forwarding::forward(const Request& request) {
  const std::string reply_to = base::random_id();
  const async::Event heard(loop_);
  std::optional<json::Raw> latest;
  const base::Subscription replies = mail_.receive(reply_to, [&](const json::Raw& letter) {
    if (const json::Value progress = letter["progress"].value(); progress.is_object()) {
      request.progress({progress["done"].real().value_or(0), progress["total"].real(),
                        progress["message"].string()});
    }
    if (letter["log"].is_object()) request.log(letter["log"]);
    latest = letter;
    heard.set();
  });
  const mcp::server::Peer& peer = request.peer;
  mail_.send(address_in(request), json::object({{"replyTo", reply_to},
                                                {"method", request.method},
                                                {"params", request.params},
                                                {"user", peer.user},
                                                {"client", peer.name},
                                                {"capabilities", peer.capabilities.declared}}));
  const std::stop_callback on_cancel(request.cancelled,
                                     [&] { mail_.send(cancel_address(reply_to), json::object()); });
  while (co_await heard.wait_for(calls::call_rows::lease_time)) {
    heard.reset();
    if (const json::Raw result = (*latest)["result"]; result.is_object()) co_return result;
    if (const json::Raw error = (*latest)["error"]; error.is_object())
      throw mcp::RpcError::from(error);
  }
  throw mcp::RpcError(mcp::error_code::internal_error,
                      "The process that asked this question does not answer. It is not known "
                      "whether the call took effect.");
}

Task<> Forwarding::serve(json::Raw letter) {
  const std::string reply_to = letter["replyTo"].value().string();
  std::stop_source cancelled;
  std::stop_source done;
  const base::Subscription cancels =
      mail_.receive(cancel_address(reply_to), [&](const json::Raw&) { cancelled.request_stop(); });
  loop_.spawn(beat(&loop_, &mail_, reply_to, done.get_token()));
  const auto tell = [&](std::string_view kind, const json::Raw& notice) {
    if (!mail_.is_busy()) mail_.send(reply_to, json::object({{kind, notice}}));
  };
  const Request request{
      .method = letter["method"].value().string(),
      .params = letter["params"],
      .peer = {true, letter["user"].value().string(), letter["client"].value().string(),
               mcp::server::Capabilities::of(letter["capabilities"])},
      .cancelled = cancelled.get_token(),
      .progress =
          [&](const mcp::server::Progress& progress) {
            tell("progress", json::object({{"done", progress.done},
                                           {"total", progress.total},
                                           {"message", progress.message}}));
          },
      .log = std::bind_front(tell, "log")};
  json::Raw reply;
  try {
    reply = json::object({{"result", co_await service_.handle(request)}});
  } catch (const mcp::RpcError& error) {
    reply = error_letter(error);
  } catch (const std::exception&) {
    reply = error_letter({mcp::error_code::internal_error, "Internal error."});
  }
  done.request_stop();
  mail_.send(reply_to, reply);
}

}  // namespace vitrine::gateway
