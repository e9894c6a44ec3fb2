// Uses all that the server at the URL offers, through Vitrine's own client. It does the same in
// every scenario, and plays a user who accepts each form as it stands.
#include "mcp/client/client.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "json/write.hpp"

namespace vitrine {
namespace {

json::Raw values_for(const json::Raw& schema) {
  json::ObjectWriter values;
  for (const auto& [name, property] : schema["properties"].members()) {
    const std::string type = property["type"].value().string();
    if (const json::Raw preset = property["default"]; !preset.is_null()) {
      values.add(name, preset);
    } else if (type == "string") {
      values.add(name, "text");
    } else if (type == "boolean") {
      values.add(name, true);
    } else if (type == "number" || type == "integer") {
      values.add(name, 2);
    }
  }
  return values.finish();
}

Task<json::Raw> accept_form(json::Raw params, std::stop_token /*stop*/) {
  co_return json::object(
      {{"action", "accept"}, {"content", values_for(params["requestedSchema"])}});
}

// Those that the scenario dictates, or else one of each tool.
std::vector<json::Raw> calls_to_make(const mcp::ToolListing& listing) {
  const char* context = std::getenv("MCP_CONFORMANCE_CONTEXT");
  std::vector<json::Raw> calls = json::Raw::parse(context ? context : "{}")["toolCalls"].elements();
  if (!calls.empty()) return calls;
  for (const json::Raw& tool : listing.tools) {
    calls.push_back(
        json::object({{"name", tool["name"]}, {"arguments", values_for(tool["inputSchema"])}}));
  }
  return calls;
}

Task<> use_server(async::Loop& loop, mcp::Client& client) {
  const mcp::RequestOptions options{.respondent = {.elicit = accept_form}};
  co_await client.session().start(options.timeout, {});
  const std::stop_source following;
  loop.spawn(client.session().follow_changes(following.get_token()));

  for (const json::Raw& call : calls_to_make(co_await client.list_tools(options))) {
    try {
      co_await client.call_tool(call["name"].value().string(), call["arguments"], options);
    } catch (const mcp::RpcError& refusal) {
      fmt::print(stderr, "{} was refused: {}\n", call["name"].text(), refusal.what());
    }
  }
  for (const json::Raw& resource : co_await client.list(mcp::Listing::resources, options)) {
    co_await client.read_resource(resource["uri"].value().string(), options);
  }
  co_await client.list(mcp::Listing::prompts, options);
  following.request_stop();
  co_await client.session().close();
}

}  // namespace
}  // namespace vitrine

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::invalid_argument("Give the server's URL.");
    const auto ignore = [](const auto&...) {};
    vitrine::async::Loop loop;
    vitrine::mcp::Client client(
        loop, vitrine::mcp::HttpEndpoint{.url = argv[1]},
        {.on_opening = ignore, .on_changed = ignore, .on_output = ignore, .on_lost = ignore});
    loop.run(vitrine::use_server(loop, client));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
