#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "async/loop.hpp"
#include "json/raw.hpp"

namespace vitrine::mcp::server {

// What a server says of itself in `server/discover` and `initialize`.
struct Identity {
  std::string name;
  std::string title;
  std::string version;
  std::string instructions;
  json::Raw capabilities;
};

struct Progress {
  double done = 0;
  std::optional<double> total;
  std::string message;
};

struct Request {
  std::string method;
  json::Raw params;  // An object, or null.
  std::stop_token cancelled;
  // Call it on the loop's thread, before handle() ends. It does nothing unless the client asked
  // for progress and `done` has grown.
  std::function<void(const Progress&)> progress;
};

// What an MCP server offers, whatever the era and the transport.
class Service {
 public:
  virtual ~Service() = default;

  virtual const Identity& identity() const = 0;

  // Answers any method but the handshakes and ping. Returns the result object, which need not
  // have the members that only the modern era has. Throws RpcError to refuse. Any other exception
  // is logged, and the client is told only that there was an internal error.
  virtual Task<json::Raw> handle(const Request& request) = 0;
};

}  // namespace vitrine::mcp::server
