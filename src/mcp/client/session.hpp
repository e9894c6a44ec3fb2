#pragma once

#include <map>
#include <set>

#include "async/event.hpp"
#include "mcp/client/elicitation.hpp"
#include "mcp/client/open_tasks.hpp"
#include "mcp/client/task.hpp"
#include "mcp/client/transport.hpp"

namespace vitrine::mcp {

struct RequestOptions {
  // How long the server may stay silent. Progress starts the time again.
  async::Duration timeout = std::chrono::seconds(60);
  std::stop_token stop;
  // Gets the params of each progress notification.
  std::function<void(const json::Raw&)> on_progress;
  // Gets the params of each log message that is known to belong to this request.
  std::function<void(const json::Raw&)> on_log;
  // Awaited each time that the request is about to go out, after every wait. What it throws ends
  // the request.
  std::function<Task<>()> before_sending;
  // If set, the server may answer a call with a task. This then gets it, and the result is null.
  std::function<void(TaskHandle)> on_task;
  Respondent respondent;
  json::Raw meta;  // More members for `_meta`. Those of the other era are left out.
  net::Headers mirrored;
};

// What a server can announce a change to.
enum class List { tools, resources, prompts };

// What a server says of itself when the session starts.
struct ServerFacts {
  std::string version;
  json::Value capabilities;
  json::Value info;
  std::string instructions;
};

// Requests to one server in whichever era it speaks. Its tasks must not outlive it.
class Session {
 public:
  struct Events {
    // A child or a connection is about to be started, which may happen twice in start().
    std::function<void()> on_opening;
    // Also when notices may have been missed, as after a lost session.
    std::function<void(List)> on_changed;
    // If set, this gets each update of a resource, and the log messages that no request takes.
    std::function<void(const Message&)> on_notice;
    std::function<void(const std::string&)> on_output;
    std::function<void(const std::string& cause)> on_lost;
  };

  Session(async::Loop& loop, Endpoint endpoint, Events events);

  // Connects and finds the era. Throws what Transport::open and request() throw.
  Task<> start(async::Duration timeout, std::stop_token stop);
  // In place of start(): goes on in the session that a task was made in. If the server has lost
  // that, a request throws SessionLost.
  void rejoin(const TaskHandle& task);
  // An HTTP session with open tasks is left open, as they may end with it.
  Task<> close();

  // Empty unless it is a legacy HTTP session.
  std::string id() const { return transport_->session_id(); }
  const Endpoint& endpoint() const { return endpoint_; }
  OpenTasks& tasks() { return tasks_; }

  const ServerFacts& facts() const { return facts_; }
  bool is_modern() const;

  // Returns the result. Throws RpcError or NoAnswer.
  Task<json::Raw> request(std::string method, json::Raw params, const RequestOptions& options);

  // Sends the response to a request of the server's.
  Task<> post(json::Raw response) const { return transport_->post(std::move(response)); }

  // Keeps open whatever stream carries list changes, until `stop`.
  Task<> follow_changes(std::stop_token stop);

  // Asks to hear of changes to these resources, where the server offers that.
  void watch_resources(const std::set<std::string>& uris);
  // For what a user has the server do other than by a request that names them.
  void note_user(const std::string& user) { open_->note_user(user); }

 private:
  enum class Probe { modern, legacy, silent, fatal };

  void open_transport();
  Task<Probe> probe(RequestOptions options, bool may_retry = true);
  Task<> initialize(RequestOptions options);
  Task<> renew(std::int64_t lost_generation, const RequestOptions& options);
  Task<json::Raw> send(const std::string& method, json::Raw params, const RequestOptions& options);
  Task<json::Raw> exchange(OutgoingRequest request, OpenRequests::Request& open,
                           const RequestOptions& options);
  Task<bool> listen_once(const std::stop_token& stop);
  json::Raw wanted_notices() const;
  json::Raw meta_for(const OutgoingRequest& request, const RequestOptions& options) const;
  void take_log(const Message& message) const;
  void take_question(const Message& message);
  void subscribe(const std::string& uri, std::string_view method = "resources/subscribe");
  void report_all_changed() const;
  void take(const Message& message);

  async::Loop& loop_;
  Endpoint endpoint_;
  Events events_;
  std::shared_ptr<Transport> transport_;
  // Transports call back through this, since their tasks may outlive the session.
  std::shared_ptr<Session*> handle_;
  ServerFacts facts_;
  std::int64_t next_id_ = 0;
  std::map<std::string, std::function<void(const json::Raw&)>, std::less<>> progress_;
  // Counts handshakes, so that requests that lose one session together renew it once.
  std::int64_t generation_ = 0;
  async::Event renewed_;
  std::shared_ptr<OpenRequests> open_;
  Elicitations elicitations_;
  OpenTasks tasks_{loop_, open_};
  std::set<std::string> watched_;
  std::stop_source listening_;  // Stops the modern stream, to open it for other resources.
  bool started_ = false;
  bool lost_ = false;
};

}  // namespace vitrine::mcp
