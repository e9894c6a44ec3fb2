#include "mcp/client/client.hpp"

#include <fmt/core.h>

#include "base/enum_names.hpp"
#include "base/text.hpp"
#include "json/write.hpp"
#include "mcp/client/errors.hpp"
#include "mcp/client/paging.hpp"
#include "mcp/header_value.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::mcp {
namespace {

constexpr int max_rounds = 20;

Task<json::Raw> elicit(json::Raw params, const RequestOptions& options) {
  if (!options.respondent.elicit) {
    throw RpcError(error_code::capability_missing,
                   "The server asks for input, and here nobody can be asked.");
  }
  const json::Raw answer = co_await options.respondent.elicit(std::move(params), options.stop);
  if (options.stop.stop_requested()) throw NoAnswer("The request was cancelled.", false);
  co_return answer;
}

// What to add to the params of a request that the server has answered with `input_required`.
Task<json::Raw> with_inputs(json::Raw params, json::Raw result, const RequestOptions& options) {
  const auto wanted = result["inputRequests"].members();
  const json::Raw state = result["requestState"];
  if (wanted.empty() && state.is_null()) {
    throw NoAnswer("The server says that it needs input, but not which.", true);
  }
  json::ObjectWriter responses;
  for (const auto& [key, request] : wanted) {
    const std::string method = request["method"].value().string();
    if (method != "elicitation/create") {
      throw RpcError(error_code::capability_missing,
                     fmt::format("The server asks for {}, which Vitrine does not offer.",
                                 base::abbreviate(method, 80)));
    }
    responses.add(key, co_await elicit(request["params"], options));
  }
  if (!wanted.empty()) params = params.with("inputResponses", responses.finish());
  co_return state.is_null() ? params : params.with("requestState", state);
}

// A legacy server may refuse a request until the user has been to some pages. Throws the refusal
// unless the user went to each.
Task<> visit_pages(const RpcError& refusal, const RequestOptions& options) {
  const std::vector<json::Raw> pages = refusal.data()["elicitations"].elements();
  if (pages.empty() || !options.respondent.elicit || options.respondent.gets_url_refusal)
    throw RpcError(refusal);
  for (const json::Raw& page : pages) {
    const json::Raw answer = co_await elicit(page, options);
    if (answer["action"].text() != R"("accept")") throw RpcError(refusal);
  }
}

std::set<std::string> task_tools_in(const ToolListing& listing, const ServerFacts& server) {
  std::set<std::string> names;
  if (!server.capabilities["tasks"]["requests"]["tools"].find("call")) return names;
  for (const json::Raw& tool : listing.tools) {
    const std::string support = tool["execution"]["taskSupport"].value().string();
    if (support == "optional" || support == "required") names.insert(tool["name"].value().string());
  }
  return names;
}

}  // namespace

Client::Client(async::Loop& loop, const Endpoint& endpoint, Session::Events events)
    : loop_(loop),
      session_(loop, endpoint, std::move(events)),
      over_http_(std::holds_alternative<HttpEndpoint>(endpoint)) {}

std::shared_ptr<Client> Client::rejoin(const TaskHandle& task) const {
  const auto ignore = [](const auto&...) {};
  auto client = std::make_shared<Client>(
      loop_, session_.endpoint(),
      Session::Events{
          .on_opening = ignore, .on_changed = ignore, .on_output = ignore, .on_lost = ignore});
  client->session_.rejoin(task);
  return client;
}

Task<std::vector<json::Raw>> Client::list_all(std::string method, std::string key,
                                              RequestOptions options) {
  if (session_.facts().capabilities.find(method.substr(0, method.find('/'))) == nullptr)
    co_return std::vector<json::Raw>();
  const json::Raw first = co_await session_.request(method, json::object(), options);
  co_return co_await paging::read_on(first, key, [&](json::Raw params) {
    return session_.request(method, std::move(params), options);
  });
}

Task<ToolListing> Client::list_tools(RequestOptions options) {
  ToolListing listing{.tools = co_await list_all("tools/list", "tools", std::move(options))};
  if (!session_.is_modern()) task_tools_ = task_tools_in(listing, session_.facts());
  if (!over_http_ || !session_.is_modern()) co_return listing;

  param_headers_.clear();
  std::erase_if(listing.tools, [&](const json::Raw& tool) {
    const std::string name = tool["name"].value().string();
    try {
      ParamHeaders headers(tool["inputSchema"].value());
      if (!headers.empty()) param_headers_.emplace(name, std::move(headers));
      return false;
    } catch (const std::invalid_argument& error) {
      listing.left_out.push_back(fmt::format("The tool {} is left out: {}.", name, error.what()));
      return true;
    }
  });
  co_return listing;
}

Task<std::vector<json::Raw>> Client::list(Listing listing, RequestOptions options) {
  try {
    co_return co_await list_all(std::string(base::name_of(listing)), std::string(key_of(listing)),
                                std::move(options));
  } catch (const RpcError& error) {
    // Servers with resources often have no templates, nor the method that lists them.
    if (error.code() != error_code::method_not_found) throw;
  }
  co_return std::vector<json::Raw>();
}

Task<json::Raw> Client::list_page(Listing listing, json::Raw cursor, RequestOptions options) {
  const std::string capability = listing == Listing::prompts ? "prompts" : "resources";
  const auto ask = [&](json::Raw params) {
    return session_.request(std::string(base::name_of(listing)), std::move(params), options);
  };
  try {
    if (session_.facts().capabilities.find(capability) != nullptr)
      co_return co_await paging::page_to_pass_on(cursor, key_of(listing), ask);
  } catch (const RpcError& error) {
    if (error.code() != error_code::method_not_found) throw;
  }
  co_return json::object({{key_of(listing), json::array()}});
}

Task<json::Raw> Client::call_tool(std::string name, json::Raw arguments, RequestOptions options) {
  if (const auto marked = param_headers_.find(name); marked != param_headers_.end()) {
    options.mirrored = marked->second.for_arguments(arguments.value());
  }
  if (over_http_) options.mirrored.emplace_back("Mcp-Name", encode_header_value(name));
  json::Raw params = json::object({{"name", name}, {"arguments", arguments}});
  // With no `ttl`, since a server may end a job that runs for longer than we had guessed.
  if (options.on_task && task_tools_.contains(name)) params = params.with("task", json::object());
  return request_complete("tools/call", std::move(params), std::move(options));
}

json::Raw Client::take_task(const json::Raw& task, const RequestOptions& options) const {
  const std::string id = task["taskId"].value().string();
  if (id.empty()) throw NoAnswer("The server has made a task, and gives no id for it.", true);
  options.on_task({.id = id,
                   .version = session_.facts().version,
                   .session = session_.id(),
                   .created_at = task["createdAt"].value().string(),
                   .started_at = base::now()});
  return {};
}

Task<json::Raw> Client::read_resource(std::string uri, RequestOptions options) {
  return request("resources/read", json::object({{"uri", uri}}), std::move(options));
}

Task<json::Raw> Client::request(std::string method, json::Raw params, RequestOptions options) {
  if (method == "resources/read" || method == "prompts/get") {
    const json::Value name = params[method == "prompts/get" ? "name" : "uri"].value();
    options.mirrored.emplace_back("Mcp-Name", encode_header_value(name.string()));
  }
  return request_complete(std::move(method), std::move(params), std::move(options));
}

// A server may ask for input, or just to be asked again, before it gives the result.
Task<json::Raw> Client::request_complete(std::string method, json::Raw params,
                                         RequestOptions options) {
  json::Raw sent = params;
  for (int round = 0; round < max_rounds; ++round) {
    json::Raw result;
    std::optional<RpcError> refusal;
    try {
      result = co_await session_.request(method, sent, options);
    } catch (const RpcError& error) {
      if (session_.is_modern() || error.code() != error_code::legacy_url_elicitation_required)
        throw;
      refusal = error;
    }
    if (refusal) {
      co_await visit_pages(*refusal, options);
      continue;
    }
    if (!result.is_object()) throw NoAnswer("The server's result is not a JSON object.", true);
    const json::Raw type = result["resultType"];
    if (options.on_task && session_.is_modern() && type.text() == R"("task")")
      co_return take_task(result, options);
    if (options.on_task && params["task"].is_object() && result["task"].is_object())
      co_return take_task(result["task"], options);
    if (!session_.is_modern() || type.is_null() || type.text() == R"("complete")") co_return result;
    if (type.text() != R"("input_required")") {
      throw NoAnswer(fmt::format("The server's result has the unknown resultType {}.",
                                 base::abbreviate(type.text(), 80)),
                     true);
    }
    sent = co_await with_inputs(params, result, options);
  }
  throw NoAnswer(fmt::format("The server gave no result in {} rounds.", max_rounds), true);
}

}  // namespace vitrine::mcp
