#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "vitrine/json.hpp"

namespace vitrine {

enum class LogLevel { debug, info, notice, warning, error, critical, alert, emergency };

// A request to the client: `elicitation/create`, `sampling/createMessage` or `roots/list`.
struct InputRequest {
  std::string key{};
  std::string method{};
  Json params{};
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

  // Reaches a client that asked for that level. It is not written to stderr.
  virtual void log(LogLevel level, std::string_view message) = 0;

  virtual bool shows_apps() const = 0;
  virtual bool can_ask() const = 0;
  virtual Json client_capabilities() const = 0;

  // The four below ask the client for input. Without the answer they leave the handler by an
  // exception, which is not a std::exception, and the handler runs again FROM ITS START once the
  // answer is there. So ask before you change anything, and on the handler's own thread.
  //
  // The key tells one call's questions apart. A question whose text has changed is asked again.

  // Has the user fill in a form, which is a struct of plain fields. Nothing if they decline.
  template <class Form>
  std::optional<Form> ask(std::string_view key, std::string_view message) {
    Form form{};
    if (!fill(key, message, detail::type_of<Form>(), &form)) return std::nullopt;
    return form;
  }

  bool confirm(std::string_view key, std::string_view message);

  // Whether the user agreed to open the page. Secrets go there, never into a form.
  bool open_url(std::string_view key, std::string_view message, std::string_view url);

  // Sends the requests in one round, and gives their results in the same order.
  virtual std::vector<Json> request(const std::vector<InputRequest>& requests) = 0;

 protected:
  ~Context() = default;

 private:
  bool fill(std::string_view key, std::string_view message, const detail::Type& type, void* form);
};

}  // namespace vitrine
