#include "gate/upstream/upstream.hpp"

#include "async/deadline.hpp"
#include "base/defer.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "gate/audit/redaction.hpp"
#include "gate/refusal.hpp"
#include "mcp/client/errors.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::gate {
namespace {

using namespace std::chrono_literals;
using enum Health::State;

constexpr async::Duration first_back_off = 1s;
constexpr async::Duration longest_back_off = 60s;
// A server that stayed up this long starts its back-off afresh.
constexpr async::Duration steady = 30s;
constexpr async::Duration patience_for_start = 20s;
constexpr std::size_t kept_output_lines = 50;
constexpr std::size_t max_text_bytes = 4000;
constexpr async::Duration resource_timeout = 30s;
constexpr int failed_listings_tolerated = 3;

Task<> follow_changes(std::shared_ptr<mcp::Client> client, std::stop_token stop) {
  co_await client->session().follow_changes(std::move(stop));
}

}  // namespace

Upstream::Upstream(async::Loop& loop, async::Workers& workers, ServerSettings settings,
                   std::function<void()> on_change)
    : loop_(loop),
      workers_(workers),
      settings_(std::move(settings)),
      fingerprint_(settings_.fingerprint()),
      on_change_(std::move(on_change)),
      templates_(loop, std::bind_front(&Upstream::read_template, this), on_change_),
      wake_(loop),
      settled_(loop),
      stopped_(loop) {
  loop_.spawn(supervise());
}

Task<> Upstream::supervise() {
  const base::Defer done([this] { stopped_.set(); });
  if (!settings_.disabled_because.empty()) {
    health_.cause = settings_.disabled_because;
    log::warning("{} is disabled: {}", settings_.name, health_.cause);
    set_state(disabled);
    co_return;
  }

  for (async::Duration pause = first_back_off; !stop_.stop_requested();
       pause = std::min(pause * 2, longest_back_off)) {
    set_state(starting);
    const auto began = std::chrono::steady_clock::now();
    const std::string previous_cause = health_.cause;
    Health::State outcome = failed;
    try {
      co_await connect_and_serve();
    } catch (const net::NoSuchProgram& error) {
      health_.cause = error.what();
      outcome = disabled;
    } catch (const std::exception& error) {
      health_.cause = without_secrets(error.what());
    }

    if (std::exchange(restarting_, false)) {
      set_state(starting);
      co_await std::exchange(client_, nullptr)->session().close();
      continue;
    }

    const bool was_ready = health_.state == Health::State::ready;
    if (was_ready && std::chrono::steady_clock::now() - began > steady) pause = first_back_off;
    wake_.reset();
    if (!stop_.stop_requested()) {
      if (was_ready || health_.cause != previous_cause) {
        log::warning("{}: {}{}", settings_.name, health_.cause, last_output());
      }
      if (outcome == failed) health_.retry_at = base::from_now(pause);
      set_state(outcome);
    }
    co_await std::exchange(client_, nullptr)->session().close();
    if (stop_.stop_requested()) break;
    if (outcome == failed) {
      co_await wake_.wait_for(pause);
    } else {
      co_await wake_.wait();
    }
  }
}

// Returns when it is told to stop or restart, and throws when the server is lost.
Task<> Upstream::connect_and_serve() {
  lost_.reset();
  tools_stale_ = false;
  client_ = make_client();
  co_await client_->session().start(settings_.start_timeout, stop_.get_token());

  std::stop_source connection;
  const base::Defer stop_following([&] { connection.request_stop(); });
  loop_.spawn(follow_changes(client_, connection.get_token()));
  co_await refresh_tools();

  const mcp::ServerFacts& facts = client_->session().facts();
  health_.cause.clear();
  ++health_.starts;
  health_.protocol_version = facts.version;
  health_.instructions = facts.instructions;
  capabilities_ = facts.capabilities;
  for (std::int64_t& changes : health_.list_changes) ++changes;
  health_.product = base::trim(facts.info["name"].string() + ' ' + facts.info["version"].string());
  log::info("{} is ready: {} tools, MCP {}", settings_.name, tools_.tools.size(), facts.version);
  set_state(Health::State::ready);
  templates_.revalidate(app_uris());
  co_await follow_tools();
}

Task<> Upstream::follow_tools() {
  for (int failures = 0; !stop_.stop_requested() && !restarting_;) {
    if (lost_) throw mcp::NoAnswer(*lost_, false);
    wake_.reset();
    if (!std::exchange(tools_stale_, false)) {
      co_await wake_.wait();
      continue;
    }
    try {
      co_await refresh_tools();
      failures = 0;
      templates_.revalidate(app_uris());
      on_change_();
    } catch (const std::exception& error) {
      // A child may be busy with a call, which a restart would cut off, so it keeps its old list.
      const bool is_child = std::holds_alternative<net::Command>(settings_.endpoint);
      if (++failures >= failed_listings_tolerated && !is_child) throw;
      if (failures == 1 && !lost_) {
        log::warning("{}: cannot list its tools: {}", settings_.name,
                     without_secrets(error.what()));
      }
      tools_stale_ = true;
    }
    // A server that announces a change after every listing must not keep us spinning.
    if (tools_stale_ && !lost_) {
      const async::Duration pause = first_back_off * std::clamp(failures, 1, 30);
      co_await async::sleep(loop_, pause, stop_.get_token());
    }
  }
}

std::shared_ptr<mcp::Client> Upstream::make_client() {
  // A call in flight can keep an old client alive. What that one reports no longer counts.
  const auto made = std::make_shared<const mcp::Client*>();
  const auto is_current = [this, made] { return *made == client_.get(); };
  auto client = std::make_shared<mcp::Client>(
      loop_, settings_.endpoint,
      mcp::Session::Events{.on_opening = [this] { output_stale_ = true; },
                           .on_changed =
                               [this, is_current](mcp::List list) {
                                 if (is_current()) note_change(list);
                               },
                           .on_notice =
                               [this, is_current](const mcp::Message& notification) {
                                 if (is_current()) note_notice(notification);
                               },
                           .on_output =
                               [this](const std::string& line) {
                                 auto& output = health_.output;
                                 if (std::exchange(output_stale_, false)) output.clear();
                                 if (output.size() == kept_output_lines) output.pop_front();
                                 output.push_back(without_secrets(line));
                               },
                           .on_lost =
                               [this, is_current](const std::string& cause) {
                                 if (!is_current()) return;
                                 lost_ = cause;
                                 wake_.set();
                               }});
  *made = client.get();
  return client;
}

Task<> Upstream::refresh_tools() {
  const mcp::ToolListing listing =
      co_await client_->list_tools({.timeout = settings_.start_timeout, .stop = stop_.get_token()});
  ToolSet fresh = co_await workers_.run([&] { return ToolSet::read(listing.tools, settings_); });
  fresh.warnings.insert(fresh.warnings.end(), listing.left_out.begin(), listing.left_out.end());
  if (fresh.warnings != tools_.warnings) {
    for (const std::string& warning : fresh.warnings)
      log::warning("{}: {}", settings_.name, warning);
  }
  tools_ = std::move(fresh);
  ++health_.list_changes.at(static_cast<std::size_t>(mcp::List::tools));
  watch_resources();
}

void Upstream::watch_resources() {
  std::set<std::string> uris = app_uris();
  uris.insert(watched_->begin(), watched_->end());
  client_->session().watch_resources(uris);
}

base::Subscription Upstream::watch(const std::string& uri) {
  const auto update = [this] {
    if (health_.state == Health::State::ready && client_ && !stop_.stop_requested())
      watch_resources();
  };
  const auto entry = watched_->insert(uri);
  update();
  return {nullptr, [update, entry, weak = std::weak_ptr(watched_)](void*) {
            if (const auto watched = weak.lock()) {
              watched->erase(entry);
              update();
            }
          }};
}

void Upstream::note_notice(const mcp::Message& notification) {
  if (notification.params["uri"].value().string().starts_with("ui://"))
    templates_.revalidate(app_uris());
  notices_.notify(notification);
}

std::set<std::string> Upstream::app_uris() const {
  std::set<std::string> uris;
  for (const auto& tool : tools_.tools) uris.insert(tool->ui.resource_uri);
  uris.erase("");
  return uris;
}

void Upstream::note_change(mcp::List list) {
  if (list == mcp::List::tools) {
    tools_stale_ = true;
    wake_.set();
    return;
  }
  if (health_.state != Health::State::ready) return;
  ++health_.list_changes.at(static_cast<std::size_t>(list));
  if (list == mcp::List::resources) templates_.revalidate(app_uris());
  on_change_();
}

// What a server prints or answers is shown, logged and audited, and may quote its own credentials.
std::string Upstream::without_secrets(std::string_view text) const {
  return audit::mask_secrets(text, settings_.secrets(), max_text_bytes);
}

void Upstream::set_state(Health::State state) {
  health_.state = state;
  if (state != failed) health_.retry_at.reset();
  if (state == starting) {
    settled_.reset();
  } else {
    settled_.set();
  }
  on_change_();
}

std::string Upstream::last_output() const {
  constexpr std::ptrdiff_t shown = 3;
  const auto& lines = health_.output;
  std::string text;
  for (auto line = lines.end() - std::min(shown, std::ssize(lines)); line != lines.end(); ++line) {
    text.append(text.empty() ? " Its last output: " : " | ").append(base::abbreviate(*line, 200));
  }
  return text;
}

void Upstream::retry_now() {
  if (stopped_.is_set() || (health_.state != failed && health_.state != disabled)) return;
  set_state(starting);
  wake_.set();
}

void Upstream::restart(bool has_new_code) {
  if (has_new_code) health_.code_changed_at = base::now();
  if (health_.state == failed || health_.state == disabled) return retry_now();
  restarting_ = true;
  wake_.set();
}

Task<> Upstream::ready() {
  co_await settled_.wait_for(patience_for_start);
  if (health_.state == Health::State::ready) co_return;
  throw Refusal(
      Refusal::Kind::unavailable,
      health_.state == starting
          ? fmt::format("The server {} is still starting.", settings_.name)
          : fmt::format("The server {} is not running. {}", settings_.name, health_.cause));
}

std::shared_ptr<mcp::Client> Upstream::connected_client() const {
  if (health_.state == Health::State::ready && client_) return client_;
  throw mcp::NoAnswer("The server is not running. " + health_.cause, false);
}

Task<json::Raw> Upstream::call_tool(std::string name, json::Raw arguments,
                                    mcp::RequestOptions options) {
  const auto client = connected_client();
  options.timeout = settings_.call_timeout;
  co_return co_await masking_secrets(
      client->call_tool(std::move(name), std::move(arguments), std::move(options)));
}

Task<json::Raw> Upstream::request(std::string method, json::Raw params,
                                  mcp::RequestOptions options) {
  if (method == "tools/call") throw std::logic_error("A tool is called only through the gate.");
  const auto client = connected_client();
  options.timeout = settings_.call_timeout;
  co_return co_await masking_secrets(
      client->request(std::move(method), std::move(params), std::move(options)));
}

Task<std::vector<json::Raw>> Upstream::list_all(mcp::Listing listing) {
  const auto client = connected_client();
  try {
    co_return co_await client->list(listing,
                                    {.timeout = resource_timeout, .stop = stop_.get_token()});
  } catch (const std::runtime_error& error) {
    throw mcp::NoAnswer(without_secrets(error.what()), false);
  }
}

Task<json::Raw> Upstream::masking_secrets(Task<json::Raw> request) {
  try {
    co_return co_await std::move(request);
  } catch (const mcp::NoAnswer& error) {
    throw mcp::NoAnswer(without_secrets(error.what()) + (lost_ ? last_output() : ""),
                        error.may_have_run());
  } catch (const mcp::RpcError& error) {
    // The tool's schema may now name other headers than those that we sent.
    if (error.code() == mcp::error_code::header_mismatch) note_change(mcp::List::tools);
    throw mcp::RpcError(error.code(), without_secrets(error.what()), error.data());
  }
}

Task<json::Raw> Upstream::read_resource(std::string uri, std::stop_token stop) {
  const auto client = connected_client();
  co_return co_await masking_secrets(
      client->read_resource(uri, {.timeout = resource_timeout, .stop = stop}));
}

Task<json::Raw> Upstream::list_page(mcp::Listing listing, json::Raw cursor, std::stop_token stop) {
  const auto client = connected_client();
  co_return co_await masking_secrets(
      client->list_page(listing, cursor, {.timeout = resource_timeout, .stop = stop}));
}

Task<SharedTemplate> Upstream::read_template(std::string uri) {
  if (!uri.starts_with("ui://")) throw apps::BadTemplate("its address does not start with ui://");
  const auto client = connected_client();
  const mcp::RequestOptions options{.timeout = resource_timeout, .stop = stop_.get_token()};
  const json::Raw result = co_await client->read_resource(uri, options);
  apps::Template app = co_await workers_.run([&] { return apps::Template::read(uri, result); });
  try {
    if (app.ui.is_null())
      app.ui = apps::listed_ui(uri, co_await client->list(mcp::Listing::resources, options));
  } catch (const mcp::RpcError& error) {
    // A server need not list its apps. With no metadata, the strictest policy applies.
    log::info("{}: cannot list its resources: {}", settings_.name, error.what());
  }
  co_return co_await workers_.run([&] { return hashed(std::move(app)); });
}

void Upstream::request_stop() {
  stop_.request_stop();
  wake_.set();
}

}  // namespace vitrine::gate
