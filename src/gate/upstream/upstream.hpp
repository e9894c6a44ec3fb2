#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "async/event.hpp"
#include "async/workers.hpp"
#include "base/time.hpp"
#include "gate/upstream/template_cache.hpp"
#include "gate/upstream/tool.hpp"
#include "mcp/client/client.hpp"

namespace vitrine::gate {

struct Health {
  enum class State { starting, ready, failed, disabled };

  State state = State::starting;
  std::string cause;  // Of the last failure, until the server is ready again.
  std::deque<std::string> output;
  std::optional<base::Timestamp> retry_at;
  std::string protocol_version;
  std::string product;
  std::string instructions;  // For a model.
  // How often each list may have changed, by mcp::List.
  std::array<std::int64_t, 3> list_changes{};
  std::int64_t starts = 0;  // How often it has become ready.
  base::Timestamp code_changed_at = 0;
};

constexpr auto names_of(Health::State) {
  return std::to_array<std::string_view>({"starting", "ready", "failed", "disabled"});
}

// Keeps one server connected: starts it, follows its tools, and starts it again when it fails.
class Upstream {
 public:
  Upstream(async::Loop& loop, async::Workers& workers, ServerSettings settings,
           std::function<void()> on_change);

  const ServerSettings& settings() const { return settings_; }
  const std::string& fingerprint() const { return fingerprint_; }
  const Health& health() const { return health_; }
  // The last that it listed, also while it is down.
  const ToolSet& tools() const { return tools_; }

  // Cuts the back-off short. This also tries again a program that was missing.
  void retry_now();
  // Stops it and starts it at once, as its files have changed. Calls in flight are cut off.
  void restart(bool has_new_code);

  // Waits a while for a server that is starting. Throws Refusal if it is not ready then.
  Task<> ready();

  TemplateCache& templates() { return templates_; }
  const TemplateCache& templates() const { return templates_; }

  // Both throw mcp::RpcError or mcp::NoAnswer. The second gives one page, as the server sent it.
  Task<json::Raw> read_resource(std::string uri, std::stop_token stop);
  Task<json::Raw> list_page(mcp::Listing listing, json::Raw cursor, std::stop_token stop);

  // These two throw the same. The second is for any method but `tools/call`.
  Task<std::vector<json::Raw>> list_all(mcp::Listing listing);
  Task<json::Raw> request(std::string method, json::Raw params, mcp::RequestOptions options);

  // Whether it declared that capability when it last started.
  bool offers(std::string_view capability) const { return capabilities_.find(capability); }

  // Has the server report updates of that resource, also after a restart, while the result lives.
  [[nodiscard]] base::Subscription watch(const std::string& uri);
  // Gets each update of a resource, and each log message that belongs to no request.
  [[nodiscard]] base::Subscription subscribe(std::function<void(mcp::Message)> listener) {
    return notices_.add(std::move(listener));
  }

  void request_stop();
  Task<> stopped() const { return stopped_.wait(); }

 private:
  // The only way to a tool, and the dispatcher takes only what the gate has let through.
  friend class Dispatcher;
  Task<json::Raw> call_tool(std::string name, json::Raw arguments, mcp::RequestOptions options);

  Task<> supervise();
  Task<> connect_and_serve();
  Task<> follow_tools();
  Task<> refresh_tools();
  void note_change(mcp::List list);
  void note_notice(const mcp::Message& notification);
  void watch_resources();
  Task<json::Raw> masking_secrets(Task<json::Raw> request);
  std::set<std::string> app_uris() const;
  Task<SharedTemplate> read_template(std::string uri);
  std::string without_secrets(std::string_view text) const;
  std::shared_ptr<mcp::Client> make_client();
  std::shared_ptr<mcp::Client> connected_client() const;
  void set_state(Health::State state);
  std::string last_output() const;

  async::Loop& loop_;
  async::Workers& workers_;
  ServerSettings settings_;
  std::string fingerprint_;
  std::function<void()> on_change_;
  TemplateCache templates_;
  Health health_;
  ToolSet tools_;
  json::Value capabilities_;
  base::Listeners<mcp::Message> notices_;
  std::shared_ptr<std::multiset<std::string>> watched_ =
      std::make_shared<std::multiset<std::string>>();
  std::shared_ptr<mcp::Client> client_;
  std::stop_source stop_;
  async::Event wake_;
  async::Event settled_;  // Set unless the server is starting.
  async::Event stopped_;
  bool restarting_ = false;
  bool tools_stale_ = false;
  bool output_stale_ = false;
  std::optional<std::string> lost_;
};

}  // namespace vitrine::gate
