#pragma once

#include "base/time.hpp"
#include "mcp/client/client.hpp"
#include "upstream/account.hpp"
#include "upstream/marks.hpp"
#include "upstream/template_cache.hpp"

namespace vitrine::calls {
class Dispatcher;
}

namespace vitrine::upstream {

struct Health {
  enum class State { starting, ready, failed, disabled, needs_user, idle };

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
  bool wants_oauth = false;  // It has asked for a sign-in, or for more scope.
};

constexpr auto names_of(Health::State) {
  return std::to_array<std::string_view>(
      {"starting", "ready", "failed", "disabled", "needs-user", "idle"});
}

// Keeps one server connected: starts it, follows its tools, and starts it again when it fails.
class Upstream : public std::enable_shared_from_this<Upstream> {
 public:
  // With a `user`, this is their own connection, which sleeps while they do not use it.
  Upstream(const Runtime& runtime, config::ServerSettings settings, std::string user,
           std::function<void()> on_change);
  // Call once, on one that a shared_ptr owns.
  void start();

  const config::ServerSettings& settings() const { return settings_; }
  const std::string& name() const { return settings_.name; }
  const std::string& fingerprint() const { return fingerprint_; }
  const Health& health() const { return health_; }
  // The last that it listed, also while it is down.
  const ToolSet& tools() const { return tools_; }
  // Nothing for a connection that all users share.
  const std::optional<Account>& account() const { return account_; }

  // Takes settings that connect like the present ones.
  void update(config::ServerSettings settings);
  // For when a pin has been approved. What it has read may be older than that, so it asks again.
  void read_again();
  // For when a mark has changed. Its tools have the marks in the store once this ends.
  Task<> read_marks();

  // It does not sleep or retire while the result lives. Drop that on the loop.
  std::shared_ptr<Upstream> hold();
  // Stops it once nothing holds it.
  void retire();

  // Whether it has failed for a cause that may pass with no change to the config.
  bool can_retry() const;
  // Cuts the back-off short. This also tries again a program that was missing.
  void retry_now();
  // Stops it and starts it at once, as its files have changed. Calls in flight are cut off.
  void restart(bool has_new_code);

  // Waits a while for a server that is starting. Throws Refusal if it is not ready then.
  Task<> ready();

  // Wakes one that sleeps. False if it is not running.
  Task<bool> awake();
  // The end of its output if it has just gone, to follow the cause of a failed call.
  std::string last_words() const { return lost_ ? last_output() : ""; }

  struct JudgedApp {
    SharedTemplate app;  // Null unless it is approved.
    access::PinState state;
  };
  // The app at that URI, if that tool may be drawn by it. Throws std::runtime_error if it cannot be
  // read.
  Task<JudgedApp> app_of(std::string tool, std::string uri);
  // The same for a result of `resources/read`. Each tool that names the URI must have it approved.
  // If none does, it is pinned under the URI itself.
  Task<JudgedApp> app_in(std::string uri, json::Raw result);
  bool has_app_at(std::string_view uri) const;
  // The approved apps that have been read, by URI.
  const std::map<std::string, SharedTemplate>& served_apps() const { return served_apps_; }

  // Both throw mcp::RpcError or mcp::NoAnswer. The second gives one page, as the server sent it.
  Task<json::Raw> read_resource(std::string uri, std::stop_token stop, std::string user = {});
  Task<json::Raw> list_page(mcp::Listing listing, json::Raw cursor, std::stop_token stop);

  // These two throw the same. The second is for any method but `tools/call`.
  Task<std::vector<json::Raw>> list_all(mcp::Listing listing);
  Task<json::Raw> request(std::string method, json::Raw params, mcp::RequestOptions options);

  // As mcp::follow_task, through this server's restarts.
  Task<mcp::TaskEnd> follow_task(mcp::TaskHandle task, mcp::RequestOptions options,
                                 mcp::TaskOptions task_options);

  // Whether it declared that capability when it last started.
  bool offers(std::string_view capability) const { return capabilities_.find(capability); }

  // Has the server report updates of that resource, also after a restart, while the result lives.
  [[nodiscard]] base::Subscription watch(const std::string& uri, const std::string& user = {});
  // Gets each update of a resource, and each log message that belongs to no request.
  [[nodiscard]] base::Subscription subscribe(std::function<void(mcp::Message)> listener) {
    return notices_.add(std::move(listener));
  }

  void request_stop();
  bool has_stopped() const { return stopped_.is_set(); }
  Task<> stopped() const { return async::until(stopped_); }

 private:
  static constexpr async::Duration resource_timeout = std::chrono::seconds(30);

  // The only way to a tool, and the dispatcher takes only what the gate has let through.
  friend class calls::Dispatcher;
  Task<json::Raw> call_tool(std::string name, json::Raw arguments, mcp::RequestOptions options);

  // upstream.cpp
  void spawn(Task<> task);
  void judge_again();
  Task<> supervise();
  Task<Health::State> try_to_serve();
  void settle(Health::State outcome, async::Duration pause, bool is_news);
  Task<> connect_and_serve();
  Task<> wait_for_news();
  bool may_use_oauth(const mcp::Challenge& challenge) const;
  Task<> follow_tools();
  Task<> take_in_tools();
  Task<> take_in_settings();
  Task<> refresh_tools(std::stop_token stop);
  Task<> read_tools();
  void keep_output(std::string_view line);
  void note_change(mcp::List list);
  void note_notice(const mcp::Message& notification);
  void watch_resources();
  std::string without_secrets(std::string_view text) const;
  std::shared_ptr<mcp::Client> make_client(const mcp::Endpoint& endpoint);
  void set_state(Health::State state);
  std::string last_output() const;

  // upstream_requests.cpp
  Task<json::Raw> masking_secrets(Task<json::Raw> request);
  std::shared_ptr<mcp::Client> connected_client() const;
  mcp::RequestOptions for_user(mcp::RequestOptions options);
  json::Raw masked_log(const json::Raw& params) const;

  // upstream_pins.cpp
  std::set<std::string> app_uris() const;
  Task<SharedTemplate> read_template(std::string uri);
  Task<SharedTemplate> template_in(std::string uri, json::Raw result);
  Task<JudgedApp> judge_app(std::vector<std::string> tools, std::string uri, SharedTemplate app);
  Task<> judge_tools(ToolSet listed);

  // upstream_marks.cpp
  Task<> drop_lapsed_marks();

  Runtime runtime_;
  async::Loop& loop_;
  config::ServerSettings settings_;
  std::string fingerprint_;
  std::optional<Account> account_;
  std::vector<std::string> secrets_;
  std::function<void()> on_change_;
  TemplateCache templates_;
  Health health_;
  mcp::ToolListing listing_;
  ToolSet listed_;  // Before they are held against their pins.
  ToolSet tools_;
  marks::ByTool marks_;
  std::map<std::string, SharedTemplate> served_apps_;
  json::Value capabilities_;
  base::Listeners<mcp::Message> notices_;
  std::shared_ptr<std::multiset<std::string>> watched_ =
      std::make_shared<std::multiset<std::string>>();
  std::set<std::string> watchers_;  // Every user who has been one.
  std::shared_ptr<mcp::Client> client_;
  std::stop_source stop_;
  std::stop_source interrupt_;  // Of a listing, or the pause before one.
  async::Event wake_;
  async::Event settled_;  // Set unless the server is starting, or taking in new settings.
  async::Event stopped_;
  std::int64_t holds_ = 0;
  std::chrono::steady_clock::time_point last_used_;
  bool retired_ = false;
  bool restarting_ = false;
  bool dozing_off_ = false;
  bool settings_stale_ = false;
  bool pins_stale_ = false;
  bool tools_stale_ = false;
  bool output_stale_ = false;
  std::optional<std::string> lost_;
};

using Server = std::shared_ptr<Upstream>;

}  // namespace vitrine::upstream
