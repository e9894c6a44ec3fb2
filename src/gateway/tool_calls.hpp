#pragma once

#include "gate/drafts.hpp"
#include "gateway/directory.hpp"
#include "gateway/options.hpp"

namespace vitrine::gateway {

// One `tools/call` of an outside host, on its way through the gate and back.
class ToolCall {
 public:
  // The directory must outlive the task. Throws mcp::RpcError for an unknown tool, for overload,
  // and for an error that the server answers with. Any other failure is a result with `isError`.
  static Task<json::Raw> run(Workshop workshop, Options options, Directory* directory,
                             mcp::server::Peer peer, json::Raw params, net::Trace trace,
                             mcp::RequestOptions line);

 private:
  ToolCall(const Workshop& workshop, Options options, Directory& directory, mcp::server::Peer peer,
           mcp::RequestOptions line);

  // tool_calls.cpp
  Task<json::Raw> call(const std::string& name, const json::Raw& arguments);
  Task<ToolIndex::Entry> find(const std::string& name);
  Task<json::Raw> call_own(std::string_view tool, json::Raw arguments);
  Task<json::Raw> call_server(const ToolIndex::Entry& entry, const std::string& arguments);
  // Audits a call that does not reach the gate, and returns its result.
  Task<json::Raw> refuse(std::string tool, std::string cause);
  Task<json::Raw> result_of(gate::Call call);
  Task<json::Raw> dress(const gate::Call& call, json::Raw result);

  // confirming.cpp
  Task<json::Raw> draft(const ToolIndex::Entry& entry, const std::string& arguments);
  Task<json::Raw> confirm_without_screen(const ToolIndex::Entry& entry,
                                         const std::string& arguments);
  Task<json::Raw> confirm_by_question(const gate::Call& pending);
  Task<json::Raw> confirm_by_link(const ToolIndex::Entry& entry, const std::string& arguments);
  Task<json::Raw> decide_waiting_call(std::string_view tool, const gate::drafts::Source& source,
                                      const std::string& arguments);
  Task<json::Raw> decide_draft(std::string_view tool, const json::Raw& arguments);

  Workshop workshop_;
  Options options_;
  Directory& directory_;
  mcp::server::Peer peer_;
  gate::Caller caller_;
  net::Trace trace_;
  std::shared_ptr<gate::Line> line_;
  std::shared_ptr<const ToolIndex> index_;
};

// A result with `isError`.
json::Raw failure(std::string_view message);

}  // namespace vitrine::gateway
