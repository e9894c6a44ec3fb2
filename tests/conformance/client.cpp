// Uses all that the server at the URL offers, through Vitrine's own client. It takes the same
// steps in every scenario, and plays a user who accepts each form as it stands and signs in when
// asked.
#include "mcp/client/client.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <list>

#include "auth/authorizer.hpp"
#include "base/defer.hpp"
#include "browser.hpp"
#include "json/write.hpp"
#include "mcp/client/errors.hpp"
#include "memory_vault.hpp"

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

json::Raw scenario_context() {
  const char* context = std::getenv("MCP_CONFORMANCE_CONTEXT");
  return json::Raw::parse(context ? context : "{}");
}

// One scenario expects this id. In another the suite would fetch it, and tests stay on loopback.
std::string metadata_url() {
  const char* scenario = std::getenv("MCP_CONFORMANCE_SCENARIO");
  if (scenario == nullptr || scenario != std::string_view("auth/basic-cimd")) return {};
  return "https://conformance-test.local/client-metadata.json";
}

// Those that the scenario dictates, or else one of each tool.
std::vector<json::Raw> calls_to_make(const mcp::ToolListing& listing) {
  std::vector<json::Raw> calls = scenario_context()["toolCalls"].elements();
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
  const base::Defer stop_following([&] { following.request_stop(); });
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

Task<> sign_in_and_use(async::Loop& loop, std::string url, std::list<mcp::Client>& clients) {
  const json::Value context = scenario_context().value();
  const auto authorizer = std::make_shared<auth::Authorizer>(
      loop, url,
      auth::ClientSettings{.client_id = context["client_id"].string(),
                           .client_secret = context["client_secret"].string(),
                           .metadata_url = metadata_url()},
      std::make_shared<auth::MemoryVault>());
  const auto ignore = [](const auto&...) {};
  constexpr int patience = 3;
  for (int sign_ins = 0; true; ++sign_ins) {
    clients.emplace_back(
        loop, mcp::HttpEndpoint{.url = url, .credentials = authorizer},
        mcp::Session::Events{
            .on_opening = ignore, .on_changed = ignore, .on_output = ignore, .on_lost = ignore});
    try {
      co_return co_await use_server(loop, clients.back());
    } catch (const mcp::NeedsAuthorization&) {
      if (sign_ins == patience) throw;
    }
    const auth::Started started = co_await authorizer->begin("http://127.0.0.1/callback");
    co_await authorizer->finish(started.pending, co_await auth::visit(loop, started.url));
  }
}

}  // namespace
}  // namespace vitrine

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::invalid_argument("Give the server's URL.");
    vitrine::async::Loop loop;
    std::list<vitrine::mcp::Client> clients;  // They must outlive their tasks.
    loop.run(vitrine::sign_in_and_use(loop, argv[1], clients));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
