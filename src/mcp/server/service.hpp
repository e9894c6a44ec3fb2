#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "async/loop.hpp"
#include "json/raw.hpp"
#include "net/http.hpp"

namespace vitrine::mcp::server {

// What a server says of itself in `server/discover` and `initialize`.
struct Identity {
  std::string name;
  std::string title;
  std::string version;
  std::string instructions;
  json::Raw capabilities;
};

// What a client says that it can do, with the answers that every call needs.
struct Capabilities {
  static Capabilities of(json::Raw declared);

  json::Raw declared;
  bool shows_apps = false;
  bool takes_tasks = false;
  bool takes_forms = false;
  bool takes_urls = false;
};

// The sender of a request.
struct Peer {
  bool shows_apps() const { return capabilities.shows_apps; }
  bool takes_tasks() const { return modern && capabilities.takes_tasks; }
  // `mode` is "form" or "url".
  bool can_elicit(std::string_view mode) const {
    return mode == "url" ? capabilities.takes_urls : capabilities.takes_forms;
  }

  bool modern = false;
  std::string user;  // Whom the transport has signed in, if it signs anyone in.
  std::string name;  // Of its program, by its own word.
  Capabilities capabilities;
};

struct Progress {
  double done = 0;
  std::optional<double> total;
  std::string message;
};

// Call its functions on the loop's thread, before handle() ends.
struct Request {
  std::string method;
  json::Raw params;  // An object, or null.
  Peer peer;
  const net::Headers* headers = nullptr;  // Over HTTP: its parameters, its trace and its id.
  std::stop_token cancelled;
  // Does nothing unless the client asked for progress and `done` has grown.
  std::function<void(const Progress&)> progress;
  // Takes the params of `notifications/message`, and drops those below the client's level.
  std::function<void(const json::Raw&)> log;
};

// What a server tells clients outside any request.
struct Notice {
  enum class Kind { tools, resources, prompts, resource_updated, log };

  Kind kind;
  json::Raw params;  // Of the last two. The modern era has no log outside a request.
};

// What an MCP server offers, whatever the era and the transport.
class Service {
 public:
  virtual ~Service() = default;

  // Awaited before a client is given the identity.
  virtual Task<> prepare() { co_return; }
  virtual const Identity& identity() const = 0;

  // Answers any method but the handshakes, ping, and those for subscribing and for the log level.
  // Returns the result object, which need not have the members that only the modern era has.
  //
  // To ask for input, return an `input_required` result, in either era. A legacy client is then
  // sent each of its requests, and this is called again with the responses and the state. If that
  // client cancels meanwhile, it is called once more, with `cancelled` set.
  //
  // Throws RpcError to refuse, with `legacy_resource_not_found` for a missing resource in either
  // era. Any other exception is logged, and the client is told only of an internal error.
  virtual Task<json::Raw> handle(const Request& request) = 0;

  // A client wants to hear of updates to that resource for as long as the result lives.
  virtual std::shared_ptr<void> watch(const std::string& /*uri*/) { return {}; }

  // Tells each client that wants to know. Call it on the loop's thread.
  void announce(const Notice& notice) { listeners_.notify(notice); }

  [[nodiscard]] base::Subscription subscribe(std::function<void(Notice)> listener) {
    return listeners_.add(std::move(listener));
  }

 private:
  base::Listeners<Notice> listeners_;
};

}  // namespace vitrine::mcp::server
