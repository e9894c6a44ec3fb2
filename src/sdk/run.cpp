#include <fmt/core.h>

#include <cstdio>

#include "async/event.hpp"
#include "base/text.hpp"
#include "mcp/protocol.hpp"
#include "mcp/server/http.hpp"
#include "mcp/server/stdio.hpp"
#include "sdk/service.hpp"
#include "sdk/stdout_guard.hpp"
#include "vitrine/server.hpp"

namespace vitrine {
namespace {

constexpr std::string_view usage = R"(An MCP server. With no flag, it serves on stdin and stdout.

  --port N  Serve on http://127.0.0.1:N/mcp. 0 picks a free port.
  --help    Show this text.
)";

class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Flags {
  std::optional<std::uint16_t> port;
  bool help = false;
};

std::uint16_t read_port(std::string_view text) {
  const auto port = base::to_number<std::uint16_t>(text);
  if (!port) throw UsageError("--port needs a number, 0 to 65535.");
  return *port;
}

Flags read_flags(int argc, char** argv) {
  Flags flags;
  for (int index = 1; index < argc; ++index) {
    const std::string_view flag = argv[index];
    if (flag == "--help" || flag == "-h") {
      flags.help = true;
    } else if (flag == "--port") {
      ++index;
      flags.port = read_port(index < argc ? argv[index] : "");
    } else if (flag.starts_with("--port=")) {
      flags.port = read_port(flag.substr(flag.find('=') + 1));
    } else {
      throw UsageError(fmt::format("Unknown argument \"{}\". Try --help.", flag));
    }
  }
  return flags;
}

void serve(sdk::Registry& registry, std::optional<std::uint16_t> port) {
  async::Loop loop;
  sdk::Service service(loop, registry);
  if (port) {
    net::HttpServer http(loop, {.port = *port, .body_limit = &limits::message_bytes});
    http.serve(mcp::server::loopback_http_handler(loop, service));
    fmt::print(stderr, "{} ready: http://127.0.0.1:{}/mcp\n", registry.options().name, http.port());
    loop.run(async::until(async::Event(loop)));
  } else {
    const mcp::server::ProtocolStreams streams(loop);
    loop.run(mcp::server::serve_stdio(loop, service, streams.input(), streams.output()));
  }
}

}  // namespace

int run(const Server& server, int argc, char** argv) {
  sdk::release_stdout();
  try {
    const Flags flags = read_flags(argc, argv);
    if (flags.help) {
      fmt::print("{}", usage);
    } else {
      serve(*server.registry_, flags.port);
    }
    return 0;
  } catch (const UsageError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}

}  // namespace vitrine
