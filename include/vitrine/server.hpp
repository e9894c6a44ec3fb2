#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vitrine/context.hpp"
#include "vitrine/decimal.hpp"
#include "vitrine/detail/handler.hpp"
#include "vitrine/fields.hpp"
#include "vitrine/handles.hpp"
#include "vitrine/json.hpp"
#include "vitrine/result.hpp"

namespace vitrine {

struct ServerOptions {
  std::string name{};
  std::string title{};
  std::string version{};
  std::string instructions{};  // For the model: what the server is for, and how to use it.
};

// The origins that an app may use, such as "https://*.example.com". It gets no others.
struct Csp {
  std::vector<std::string> connect{};    // For fetch and WebSocket.
  std::vector<std::string> resources{};  // For scripts, styles, images, fonts and media.
  std::vector<std::string> frames{};
  std::vector<std::string> base_uris{};
};

// What an app asks for. The host or the user may refuse.
struct Permissions {
  bool camera = false;
  bool microphone = false;
  bool geolocation = false;
  bool clipboard_write = false;
};

// What shows a tool's result: `.app = {"card"}` is card.html of the folder that CMake's
// vitrine_add_apps() was given, and `.app = vitrine::screen()` is a built-in screen.
struct App {
  std::string name{};
  std::string html{};  // The page itself, in place of an embedded file.
  Csp csp{};
  Permissions permissions{};
  std::optional<bool> border{};  // Whether the host should draw one around it.
  std::string hints{};           // Set by screen().
};

// A table, record, form or decision that is drawn from the tool's schemas. The hints are JSON.
inline App screen(std::string hints = "{}") {
  App app;
  app.hints = std::move(hints);
  return app;
}

// Whom the host lets call a tool. The server lists and serves it either way.
enum class Visibility { model_and_app, model, app };

// A host decides by the hints whether to ask the user first. For one that is left out, it assumes
// the worst.
struct ToolOptions {
  std::string name{};  // 1 to 128 of A-Z, a-z, 0-9, "_", "-" and ".".
  std::string title{};
  std::string description{};
  bool read_only = false;
  std::optional<bool> destructive{};  // It deletes or ends something for good.
  std::optional<bool> idempotent{};   // A second call with the same arguments changes nothing.
  std::optional<bool> open_world{};   // It reaches beyond the server's own data, as to the web.
  App app{};
  Visibility visibility = Visibility::model_and_app;
  // For a handler that takes or returns Json. Both are enforced.
  Json input_schema{};
  Json output_schema{};
};

// An argument of a prompt, or a variable of a URI, that the user is typing.
struct Typing {
  std::string name{};
  std::string text{};
  std::map<std::string, std::string> others{};  // Those that are filled in already.
};

// Gives the values to suggest, the best first. An enum's own are suggested without it.
using Completer = std::function<std::vector<std::string>(const Typing&)>;

struct PromptOptions {
  std::string name{};
  std::string title{};
  std::string description{};
  Completer complete{};
};

struct ResourceOptions {
  // With {name} or {+path} in it, a template: each variable is a field of the handler's struct.
  std::string uri{};
  std::string name{};
  std::string title{};
  std::string description{};
  std::string mime_type{};
  bool binary = false;  // The string that the handler returns is bytes, not text.
  Completer complete{};
};

namespace sdk {
class Registry;
}

// Any thread may call a server's functions, also while it runs: clients are then told of the
// change, and a mistake throws std::invalid_argument. Before that, run() reports mistakes.
//
// A handler is a function or a lambda. It takes a described struct, a Context&, both in that order,
// or nothing. It sees only valid input, may block, and runs on several threads at once. It returns
// one of the types named below, plain or in a Result.
class Server {
 public:
  // Until run() has read its flags, stdout is sent to stderr, to keep it from the protocol.
  explicit Server(ServerOptions options);
  Server(Server&&) noexcept;
  Server& operator=(Server&&) noexcept;
  ~Server();

  // Returns a struct, Json, std::string or std::vector<Content>. It may take Json for the struct.
  template <class Handler>
  void tool(const ToolOptions& options, Handler handler) {
    add(options, detail::make_handler(std::function(std::move(handler))));
  }

  // Returns std::string or std::vector<Content>.
  template <class Handler>
  void prompt(const PromptOptions& options, Handler handler) {
    add(options, detail::make_handler(std::function(std::move(handler))));
  }

  // Returns std::string, or a struct or Json. A ToolError says that there is no such resource.
  template <class Handler>
  void resource(const ResourceOptions& options, Handler handler) {
    add(options, detail::make_handler(std::function(std::move(handler))));
  }

  // False if there is none. Calls that have started run to their end.
  bool remove_tool(std::string_view name);
  bool remove_prompt(std::string_view name);
  bool remove_resource(std::string_view uri);

  // Tells the clients that subscribe to the resource to read it again.
  void resource_updated(std::string_view uri);

 private:
  friend int run(const Server& server, int argc, char** argv);

  void add(const ToolOptions& options, detail::Handler handler);
  void add(const PromptOptions& options, detail::Handler handler);
  void add(const ResourceOptions& options, detail::Handler handler);

  std::unique_ptr<sdk::Registry> registry_;
  std::shared_ptr<void> stdout_guard_;
};

// Serves on stdio until the input ends, or with `--port N` on http://127.0.0.1:N/mcp until the
// process is stopped. Port 0 picks a free one, and the URL is printed on stderr.
//
// Returns the exit status: 0, 2 for a wrong flag, or 1 if the server cannot start, as when two
// tools share a name. The cause is printed on stderr.
int run(const Server& server, int argc, char** argv);

}  // namespace vitrine
