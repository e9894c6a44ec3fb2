#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "vitrine/decimal.hpp"
#include "vitrine/detail/type.hpp"
#include "vitrine/fields.hpp"

namespace vitrine {

// A failure that the caller can read and act on. A handler returns it, or throws it from deeper
// down. The text of any other exception stays in the server's log.
class ToolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline ToolError tool_error(const std::string& message) {
  return ToolError(message);
}

// What a handler returns: its output, or a tool error.
template <class Output>
class Result {
 public:
  Result(Output output) : outcome_(std::move(output)) {}
  Result(ToolError error) : outcome_(std::move(error)) {}

  // Gives up the output, or throws the error.
  Output value() && {
    if (const auto* error = std::get_if<ToolError>(&outcome_)) throw ToolError(*error);
    return std::get<Output>(std::move(outcome_));
  }

 private:
  std::variant<Output, ToolError> outcome_;
};

// The call that a handler is serving. Any thread may use it, until the handler returns.
class Context {
 public:
  // Stops when the caller no longer wants the answer.
  virtual std::stop_token stop_token() const = 0;
  bool cancelled() const { return stop_token().stop_requested(); }

  // Tells a caller that asked for it how far the work is. `done` must grow with each report.
  virtual void progress(double done, std::optional<double> total = {},
                        std::string_view message = {}) = 0;

 protected:
  ~Context() = default;
};

struct ServerOptions {
  std::string name{};
  std::string title{};
  std::string version{};
  std::string instructions{};  // For the model: what the server is for, and how to use it.
};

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
};

namespace detail {

struct Tool {
  ToolOptions options;
  const Type* input;
  const Type* output;
  // Returns the output, or throws.
  std::function<std::shared_ptr<void>(void* input, Context&)> call;
};

struct Definition {
  ServerOptions options;
  std::vector<Tool> tools;
};

template <class Returned>
struct OutputOf : std::type_identity<Returned> {};
template <class Output>
struct OutputOf<Result<Output>> : std::type_identity<Output> {};

template <class Returned, class Argument, class... Rest>
Tool make_tool(ToolOptions options, std::function<Returned(Argument, Rest...)> handler) {
  using Input = std::remove_cvref_t<Argument>;
  using Output = typename OutputOf<Returned>::type;
  if constexpr (Record<Input> && Record<Output>) {
    auto call = [handler = std::move(handler)](void* input, [[maybe_unused]] Context& context) {
      Result<Output> result = handler(std::move(*static_cast<Input*>(input)), Rest(context)...);
      return std::make_shared<Output>(std::move(result).value());
    };
    return {std::move(options), &type_of<Input>(), &type_of<Output>(), std::move(call)};
  } else {
    static_assert(Record<Input> && Record<Output>,
                  "A handler takes a struct and returns one. Each needs a function "
                  "`void describe(vitrine::Fields<TheStruct>&)` in its own namespace.");
    return {};
  }
}

}  // namespace detail

class Server {
 public:
  explicit Server(ServerOptions options) : definition_{std::move(options), {}} {}

  // Adds a tool. The handler is a function or a lambda of one of these shapes:
  //
  //   Result<Output> (const Input&)
  //   Result<Output> (const Input&, Context&)
  //
  // where Input and Output are described structs. It may also return a plain Output. It sees only
  // valid input. It may block, and runs on several threads at once.
  template <class Handler>
  void tool(ToolOptions options, Handler handler) {
    definition_.tools.push_back(
        detail::make_tool(std::move(options), std::function(std::move(handler))));
  }

 private:
  friend int run(const Server& server, int argc, char** argv);
  detail::Definition definition_;
};

// Serves on stdio until the input ends, or with `--port N` on http://127.0.0.1:N/mcp until the
// process is stopped. Port 0 picks a free one, and the URL is printed on stderr.
//
// Returns the exit status: 0, 2 for a wrong flag, or 1 if the server cannot start, as when two
// tools share a name. The cause is printed on stderr.
int run(const Server& server, int argc, char** argv);

}  // namespace vitrine
