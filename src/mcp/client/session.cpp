#include "mcp/client/session.hpp"

#include <fmt/core.h>

#include "async/deadline.hpp"
#include "base/crypto.hpp"
#include "base/defer.hpp"
#include "base/version.hpp"
#include "json/write.hpp"
#include "mcp/client/errors.hpp"
#include "mcp/protocol.hpp"
#include "net/trace.hpp"

namespace vitrine::mcp {
namespace {

using namespace std::chrono_literals;

// Some legacy servers never answer a method that they do not know.
constexpr async::Duration stdio_probe_timeout = 5s;

// Many stdio servers still answer with this, and their tools work the same way.
constexpr std::string_view oldest_version = "2024-11-05";

json::Raw client_info() {
  static const json::Raw info =
      json::object({{"name", "vitrine"}, {"title", "Vitrine"}, {"version", base::version}});
  return info;
}

json::Raw capabilities_with(bool takes_forms, bool takes_urls, bool takes_tasks) {
  const json::Raw extensions =
      json::object({{ui_extension, json::object({{"mimeTypes", json::array({ui_mime_type})}})}});
  const json::Raw with_tasks = extensions.with(tasks_extension, json::object());
  json::ObjectWriter modes;
  if (takes_forms) modes.add("form", json::object());
  if (takes_urls) modes.add("url", json::object());
  json::ObjectWriter capabilities;
  capabilities.add_if_set("elicitation", modes.finish());
  return capabilities.add("extensions", takes_tasks ? with_tasks : extensions).finish();
}

// Each request of the modern era carries them.
json::Raw client_capabilities(const Respondent& respondent, bool takes_tasks = false) {
  thread_local std::map<std::tuple<bool, bool, bool>, json::Raw> known;
  const std::tuple kind(respondent.takes_forms, respondent.takes_urls, takes_tasks);
  json::Raw& capabilities = known[kind];
  if (capabilities.is_null()) capabilities = std::apply(capabilities_with, kind);
  return capabilities;
}

bool lists_legacy_version(const json::Value& versions) {
  return std::ranges::any_of(legacy_versions, [&](auto one) { return versions.lists(one); });
}

NoAnswer no_common_version(const json::Value& theirs) {
  return {fmt::format("The server speaks MCP {}. Vitrine speaks {} to {}.",
                      json::Item(theirs).text(), oldest_version, modern_version),
          false};
}

Task<> post_later(std::shared_ptr<Transport> transport, json::Raw message) {
  co_await transport->post(std::move(message));
}

Task<> stop_later(async::Loop& loop, std::stop_source source) {
  co_await async::sleep(loop, 1s);
  source.request_stop();
}

}  // namespace

Session::Session(async::Loop& loop, Endpoint endpoint, Events events)
    : loop_(loop),
      endpoint_(std::move(endpoint)),
      events_(std::move(events)),
      renewed_(loop),
      open_(std::make_shared<OpenRequests>(loop)),
      elicitations_(loop, open_) {
  renewed_.set();
}

bool Session::is_modern() const {
  return facts_.version == modern_version;
}

void Session::open_transport() {
  events_.on_opening();
  lost_ = false;
  handle_ = std::make_shared<Session*>(this);
  const auto while_open = [weak = std::weak_ptr(handle_)](auto method) {
    return [weak, method](const auto& argument) {
      if (const auto handle = weak.lock()) method(**handle, argument);
    };
  };
  transport_ = Transport::open(
      loop_, endpoint_,
      {.on_message = while_open([](Session& self, const Message& message) { self.take(message); }),
       .on_output =
           while_open([](Session& self, const auto& line) { self.events_.on_output(line); }),
       .on_lost = while_open([](Session& self, const std::string& cause) {
         self.lost_ = true;
         if (self.started_) self.events_.on_lost(cause);
       })});
}

Task<> Session::start(async::Duration timeout, std::stop_token stop) {
  const RequestOptions patient{.timeout = timeout, .stop = stop};
  const bool is_child = std::holds_alternative<net::Command>(endpoint_);
  open_transport();
  const Probe found = co_await probe(
      {.timeout = is_child ? std::min(timeout, stdio_probe_timeout) : timeout, .stop = stop});

  if (found == Probe::fatal) {
    // Some legacy servers exit on anything but `initialize`. Give a fresh one just that.
    co_await close();
    open_transport();
  }
  if (found != Probe::modern) {
    std::exception_ptr refusal;
    try {
      co_await initialize(patient);
    } catch (const RpcError&) {
      refusal = std::current_exception();
    }
    // A modern server that was slow to start missed the probe, and then refuses `initialize`.
    if (refusal && (found != Probe::silent || co_await probe(patient) != Probe::modern)) {
      std::rethrow_exception(refusal);
    }
  }
  if (lost_) throw NoAnswer("The server went away right after it had started.", false);
  started_ = true;
}

Task<Session::Probe> Session::probe(RequestOptions options, bool may_retry) {
  facts_.version = modern_version;
  transport_->use_version(modern_version);
  json::Value versions;
  try {
    const json::Value found = (co_await send("server/discover", json::object(), options)).value();
    versions = found["supportedVersions"];
    if (!versions.is_array()) co_return Probe::legacy;
    facts_.capabilities = found["capabilities"];
    facts_.info = found["_meta"][meta::server_info];
    facts_.instructions = found["instructions"].string();
    if (versions.lists(modern_version)) co_return Probe::modern;
  } catch (const RpcError& error) {
    if (error.code() == error_code::header_mismatch ||
        error.code() == error_code::capability_missing) {
      throw;
    }
    versions = error.data()["supported"].value();
    if (error.code() != error_code::unsupported_version) co_return Probe::legacy;
  } catch (const NeedsAuthorization&) {
    throw;
  } catch (const NoAnswer&) {
    const bool is_child = std::holds_alternative<net::Command>(endpoint_);
    if (options.stop.stop_requested() || (lost_ && !is_child)) throw;
    co_return lost_ ? Probe::fatal : Probe::silent;
  }
  // It refused the very version that it lists, as one of several servers behind an address may.
  if (may_retry && versions.lists(modern_version)) co_return co_await probe(options, false);
  if (!lists_legacy_version(versions)) throw no_common_version(versions);
  co_return Probe::legacy;
}

Task<> Session::initialize(RequestOptions options) {
  if (is_modern()) facts_.version = legacy_versions.front();
  transport_->use_version(facts_.version);
  const json::Raw params = json::object({{"protocolVersion", legacy_versions.front()},
                                         {"capabilities", client_capabilities({})},
                                         {"clientInfo", client_info()}});
  const json::Value result = (co_await send("initialize", params, options)).value();
  const json::Value& version = result["protocolVersion"];
  if (!is_legacy_version(version.string()) && version.string() != oldest_version) {
    throw no_common_version(version);
  }

  facts_ = {version.string(), result["capabilities"], result["serverInfo"],
            result["instructions"].string()};
  transport_->use_version(facts_.version);
  co_await transport_->post(make_notification("notifications/initialized"));
  ++generation_;
}

Task<> Session::renew(std::int64_t lost_generation, const RequestOptions& options) {
  while (!renewed_.is_set()) co_await renewed_.wait();
  if (generation_ != lost_generation) co_return;
  renewed_.reset();
  const base::Defer done([this] { renewed_.set(); });
  try {
    co_await initialize({.stop = options.stop});
  } catch (const NeedsAuthorization&) {
    throw;
  } catch (const std::exception& error) {
    throw NoAnswer(
        fmt::format("The server lost our session, and a new one failed: {}", error.what()), false);
  }
  for (const std::string& uri : watched_) subscribe(uri);
  report_all_changed();
}

void Session::rejoin(const TaskHandle& task) {
  open_transport();
  facts_.version = task.version;
  transport_->use_version(task.version);
  transport_->join_session(task.session);
  // Far from the ids that the session has had, and from those of others that join it.
  next_id_ = std::stoll(base::random_id().substr(0, 12), nullptr, 16);
}

Task<> Session::close() {
  started_ = false;
  if (transport_ && (tasks_.empty() || id().empty())) co_await transport_->close();
}

Task<json::Raw> Session::request(std::string method, json::Raw params,
                                 const RequestOptions& options) {
  if (!renewed_.is_set()) co_await renewed_.wait();
  const std::int64_t generation = generation_;
  try {
    co_return co_await send(method, params, options);
  } catch (const SessionLost&) {
    if (!started_) throw;
  }
  co_await renew(generation, options);
  co_return co_await send(method, params, options);
}

json::Raw Session::meta_for(const OutgoingRequest& request, const RequestOptions& options) const {
  constexpr std::size_t usual_bytes = 500;
  json::ObjectWriter fields(usual_bytes);
  if (is_modern()) {
    const bool takes_tasks = options.on_task || request.method.starts_with("tasks/");
    fields.add(meta::protocol_version, modern_version)
        .add(meta::client_info, client_info())
        .add(meta::client_capabilities, client_capabilities(options.respondent, takes_tasks));
  }
  if (options.on_progress) fields.add("progressToken", request.id);
  options.meta.for_each([&](std::string_view key, json::Raw value) {
    if (is_modern() || key != meta::log_level) fields.add(key, std::move(value));
  });
  return fields.finish();
}

Task<json::Raw> Session::send(const std::string& method, json::Raw params,
                              const RequestOptions& options) {
  OutgoingRequest request{.id = json::to_raw(++next_id_), .method = method};
  const auto open = std::make_shared<OpenRequests::Request>(OpenRequests::Request{
      .id = std::string(request.id.text()),
      .subject = method == "tools/call" ? std::string(params["name"].text()) : method,
      .respondent = options.respondent,
      .on_log = options.on_log});
  const base::Defer close([&] { open_->remove(open); });
  // Vitrine's own requests, as for the lists, tell the server nothing of any user.
  if (!options.respondent.user.empty() || options.respondent.elicit || options.on_log) {
    open_->take_turns(!is_modern() && transport_->has_shared_stream());
    open_->add(open);
    co_await open_->await_turn(*open, options.stop);
  }
  if (options.before_sending) co_await options.before_sending();

  if (is_modern() && std::holds_alternative<HttpEndpoint>(endpoint_)) {
    request.mirrored = options.mirrored;
    request.mirrored.emplace_back("Mcp-Method", method);
  }
  // For proxies and servers that follow a trace by its headers.
  const net::Trace trace = net::Trace::of(options.meta["traceparent"].value().string(),
                                          options.meta["tracestate"].value().string());
  if (!trace.parent.empty()) request.mirrored.emplace_back("traceparent", trace.parent);
  if (!trace.state.empty()) request.mirrored.emplace_back("tracestate", trace.state);
  const json::Raw request_meta = meta_for(request, options);
  request.params = request_meta.text() == "{}" ? params : params.with("_meta", request_meta);
  co_return co_await exchange(std::move(request), *open, options);
}

Task<json::Raw> Session::exchange(OutgoingRequest request, OpenRequests::Request& open,
                                  const RequestOptions& options) {
  const async::Deadline deadline(loop_, options.timeout, options.stop);
  open.deadline = &deadline;
  const base::Defer forget([&] {
    open.deadline = nullptr;
    progress_.erase(open.id);
  });
  if (options.on_progress) {
    progress_[open.id] = [&](const json::Raw& progress) {
      deadline.extend();
      options.on_progress(progress);
    };
  }
  // A server that is told of a cancellation never says when it has stopped, and until then no other
  // user can be asked. One that only waits for an answer gets a moment to end without it.
  std::stop_source give_up;
  const std::stop_callback on_stop(deadline.token(), [&] {
    if (open.asking == 0) {
      give_up.request_stop();
    } else {
      open.ended.request_stop();
      loop_.spawn(stop_later(loop_, give_up));
    }
  });

  const std::string method = request.method;
  const json::Raw token = request.id;
  const bool asks_for_task = options.on_task && !is_modern() && request.params["task"].is_object();
  Message response;
  try {
    response = co_await transport_->request(std::move(request), give_up.get_token());
  } catch (const NoAnswer& error) {
    if (error.may_have_run() && open.turn) open_->abandon(open, options.timeout);
    if (!deadline.expired()) throw;
    throw NoAnswer(fmt::format("The server did not answer {} within {} s.", method,
                               std::chrono::duration<double>(options.timeout).count()),
                   error.may_have_run());
  }
  if (open.ended.stop_requested()) throw NoAnswer("The request was cancelled.", true);
  if (response.type == Message::Type::error) throw RpcError::from(response.error);
  open_->note_answer(open);
  if (asks_for_task && response.result["task"]["taskId"].kind() == json::Kind::string)
    tasks_.add(response.result["task"]["taskId"].value().string(), token);
  co_return std::move(response.result);
}

Task<> Session::follow_changes(std::stop_token stop) {
  constexpr async::Duration shortest = 1s;
  constexpr async::Duration longest = 30s;
  for (async::Duration pause = shortest; true; pause = std::min(pause * 2, longest)) {
    const auto opened = std::chrono::steady_clock::now();
    listening_ = std::stop_source();
    const std::stop_callback follow_stop(stop, [this] { listening_.request_stop(); });
    if (!co_await listen_once(listening_.get_token()) || stop.stop_requested()) co_return;
    if (listening_.stop_requested()) continue;
    if (std::chrono::steady_clock::now() - opened > longest) pause = shortest;
    if (!co_await async::sleep(loop_, pause, stop)) co_return;
    report_all_changed();
  }
}

void Session::report_all_changed() const {
  for (const List list : {List::tools, List::resources, List::prompts}) events_.on_changed(list);
}

void Session::watch_resources(const std::set<std::string>& uris) {
  if (!facts_.capabilities["resources"]["subscribe"].is_true() || uris == watched_) return;
  const std::set<std::string> old = std::exchange(watched_, uris);
  if (is_modern()) {
    listening_.request_stop();
    return;
  }
  for (const std::string& uri : uris) {
    if (!old.contains(uri)) subscribe(uri);
  }
  for (const std::string& uri : old) {
    if (!uris.contains(uri)) subscribe(uri, "resources/unsubscribe");
  }
}

// Nothing waits for the answer: without the subscription, a change is only seen later.
void Session::subscribe(const std::string& uri, std::string_view method) {
  loop_.spawn(post_later(
      transport_, make_request(json::to_raw(++next_id_), method, json::object({{"uri", uri}}))));
}

// Null if the server sends none.
json::Raw Session::wanted_notices() const {
  json::Raw wanted;
  for (const std::string list : {"tools", "resources", "prompts"}) {
    if (!facts_.capabilities[list]["listChanged"].is_true()) continue;
    wanted = wanted.with(list + "ListChanged", json::to_raw(true));
  }
  if (!facts_.capabilities["resources"]["subscribe"].is_true()) return wanted;
  return wanted.with("resourceSubscriptions", json::array_of(watched_, std::identity()));
}

// False if the server offers no such stream.
Task<bool> Session::listen_once(const std::stop_token& stop) {
  try {
    if (!is_modern()) co_return co_await transport_->receive_unasked(stop);
    const json::Raw wanted = wanted_notices();
    if (wanted.is_null()) co_return false;
    co_await send("subscriptions/listen", json::object({{"notifications", wanted}}),
                  {.timeout = 24h, .stop = stop});
    co_return true;
  } catch (const RpcError&) {
    co_return false;
  } catch (const std::exception&) {
    // The listing that follows each break renews a lost session, or finds the server gone.
    co_return true;
  }
}

void Session::take_log(const Message& message) const {
  // What a server means for a request, it sends in that request's stream, if there is one.
  const bool may_be_owned = !transport_->has_response_streams() || !message.during.is_null();
  const auto owner = may_be_owned ? open_->owner_of_log(message) : nullptr;
  if (owner) {
    owner->on_log(message.params);
  } else if (events_.on_notice) {
    events_.on_notice(message);
  }
}

void Session::take_question(const Message& message) {
  const bool is_of_other_task =
      message.during.is_null() && !message.params["_meta"][meta::related_task].is_null();
  const OpenRequests::Owners owners =
      is_of_other_task ? OpenRequests::Owners{.doubt = "Nobody follows the task that asks this."}
                       : open_->owners_of_question(message);
  if (!owners.doubt.empty()) {
    events_.on_output(
        fmt::format("{} It asked: {}", owners.doubt, message.params["message"].value().string()));
  }
  elicitations_.answer(message, owners, transport_);
}

void Session::take(const Message& message) {
  if (tasks_.take(message)) return;
  if (message.is_response()) {
    open_->note_late_answer(message.id);
  } else if (message.type == Message::Type::request && message.method == "elicitation/create") {
    take_question(message);
  } else if (message.type == Message::Type::request) {
    const RpcError unknown(error_code::method_not_found, "Method not found");
    loop_.spawn(post_later(transport_, message.method == "ping"
                                           ? make_result(message.id, json::object())
                                           : make_error(message.id, unknown)));
  } else if (message.method == "notifications/cancelled") {
    elicitations_.withdraw(message.params["requestId"]);
  } else if (message.method == "notifications/progress") {
    const auto listener = progress_.find(message.params["progressToken"].text());
    if (listener != progress_.end()) listener->second(message.params);
    open_->note_late_progress(message.params["progressToken"]);
  } else if (message.method == "notifications/tools/list_changed") {
    events_.on_changed(List::tools);
  } else if (message.method == "notifications/message") {
    take_log(message);
  } else if (message.method == "notifications/resources/updated") {
    if (events_.on_notice) events_.on_notice(message);
  } else if (message.method == "notifications/resources/list_changed") {
    events_.on_changed(List::resources);
  } else if (message.method == "notifications/prompts/list_changed") {
    events_.on_changed(List::prompts);
  }
}

}  // namespace vitrine::mcp
