#pragma once

#include <map>
#include <string>
#include <vector>

#include "mcp/client/param_headers.hpp"
#include "mcp/client/session.hpp"

namespace vitrine::mcp {

struct ToolListing {
  std::vector<json::Raw> tools;
  // One sentence for each tool that the specification has a client leave out.
  std::vector<std::string> left_out;
};

// The MCP methods that Vitrine calls, on top of a Session. Each throws RpcError or NoAnswer.
class Client {
 public:
  Client(async::Loop& loop, const Endpoint& endpoint, Session::Events events);

  Session& session() { return session_; }

  // Both follow the server's paging to its end.
  Task<ToolListing> list_tools(RequestOptions options);
  Task<std::vector<json::Raw>> list_resources(RequestOptions options);

  Task<json::Raw> call_tool(std::string name, json::Raw arguments, RequestOptions options);
  Task<json::Raw> read_resource(std::string uri, RequestOptions options);

 private:
  Task<std::vector<json::Raw>> list_all(std::string kind, RequestOptions options);
  Task<json::Raw> request_complete(std::string method, json::Raw params, RequestOptions options);

  Session session_;
  bool over_http_;
  std::map<std::string, ParamHeaders> param_headers_;
};

}  // namespace vitrine::mcp
