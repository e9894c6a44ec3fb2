#include "gateway/tools/app_calls.hpp"

#include "base/text.hpp"
#include "gateway/presentation.hpp"
#include "gateway/tools/confirmation.hpp"
#include "gateway/tools/own_tools.hpp"
#include "gateway/tools/tool_results.hpp"
#include "results/blocks.hpp"

namespace vitrine::gateway {
namespace {

Task<> identify_app(Exchange& exchange, std::string_view tool, std::string handle,
                    std::string claimed) {
  Reason cause;
  try {
    exchange.app = co_await exchange.boundary().identify(std::move(handle), claimed);
  } catch (const Refusal& refusal) {
    cause = refusal.reason();
  }
  if (!exchange.app) co_await exchange.refuse(claimed, std::string(tool), cause);
  exchange.index = exchange.directory.tools();
}

Task<std::string> server_with(Exchange& exchange, const std::string& name) {
  co_await exchange.await_tool(name);
  const ToolIndex& index = *exchange.index;
  if (index.names.has(name)) co_return index.entries[index.names.find(name)].server;
  co_return (co_await exchange.find(name)).server;
}

// An app has its server's own name for a tool, or from its host the listed one.
Task<ToolIndex::Entry> find_for_app(Exchange& exchange, const std::string& name) {
  const std::string server = exchange.app->server;
  if (!exchange.index->find(server, name)) co_await exchange.await_tool(name);
  const ToolIndex& index = *exchange.index;
  if (const ToolIndex::Entry* entry = index.find(server, name)) co_return *entry;
  const auto listed = index.names.has(name) ? std::optional(index.entries[index.names.find(name)])
                                            : exchange.directory.denied(name);
  if (!listed || listed->server != server)
    co_await exchange.refuse(
        server, name,
        reasons::no_tool_for_apps(base::abbreviate(server, 200), base::abbreviate(name, 200)));
  co_return *listed;
}

}  // namespace

Task<json::Raw> call_own(Exchange& exchange, std::string_view tool, json::Raw arguments) {
  if (tool == own_tools::commit || tool == own_tools::reject)
    co_return co_await decide_draft(exchange, tool, arguments);

  const Directory& directory = exchange.directory;
  std::string server = directory.merges() ? "" : directory.servers().front()->name();
  if (const json::Value named = arguments["tool"].value(); named.is_string()) {
    if (!exchange.app)
      co_await identify_app(exchange, tool, "", co_await server_with(exchange, named.string()));
    const ToolIndex::Entry entry = co_await find_for_app(exchange, named.string());
    calls::Request about = exchange.request_for(entry.server, entry.tool->name,
                                                arguments["argumentsJson"].value().string());
    // A screen draws any tool's results, and shows any tool's draft.
    if (!exchange.app->is_screen) about.caller.dialect = exchange.app->dialect;
    if ((tool == own_tools::correct || tool == own_tools::shape) && !exchange.app->is_screen)
      co_await exchange.refuse(about.server, std::string(tool), reasons::screens_alone_correct());
    if (tool == own_tools::confirm) {
      about.terms.unless_it_waits = reasons::needs_no_confirmation();
      co_return co_await submit_or_ask(exchange, calls::Request(about), entry, false);
    }
    if (!access::is_visible(*entry.tool, about.caller))
      co_await exchange.refuse(about.server, about.tool, reasons::not_for_apps(about.tool));
    server = entry.server;
    arguments = arguments.with("tool", json::to_raw(entry.tool->name));
  } else if (tool == own_tools::confirm) {
    co_await exchange.refuse("", std::string(tool), reasons::bad_arguments("tool: is required"));
  }
  const json::Raw result = co_await result_of(
      exchange,
      co_await exchange.services.gate.submit(
          exchange.request_for(server, std::string(tool), arguments.text()), exchange.channel));
  const json::Raw data = result["structuredContent"];
  if (tool != own_tools::describe || !data.is_object()) co_return result;
  const ToolIndex& index = *exchange.index;
  json::Raw descriptor = descriptor_outside(data, index, server);
  // For a screen that has got none with its result.
  if (index.routes)
    descriptor =
        descriptor.with("gateway", descriptor["gateway"].with("route", route_of(index, server)));
  co_return results::data_result(descriptor);
}

Task<json::Raw> call_routed(Exchange& exchange, std::string_view route, json::Raw given) {
  const std::string name = given["name"].value().string();
  const json::Raw arguments = given["arguments"].is_null() ? json::object() : given["arguments"];
  if (given["name"].kind() != json::Kind::string || !arguments.is_object())
    co_await exchange.refuse("", std::string(route), reasons::malformed_route());
  const bool only_reads = route == own_tools::read;
  co_await identify_app(exchange, name, given["handle"].value().string(),
                        given["server"].value().string());

  if (const auto own = own_tools::for_apps_named(name);
      own && !exchange.index->find(exchange.app->server, name)) {
    if (only_reads && !own_tools::is_read(*own))
      co_await exchange.refuse("", std::string(*own), reasons::not_a_read(*own));
    co_return co_await call_own(exchange, *own, arguments);
  }
  const ToolIndex::Entry entry = co_await find_for_app(exchange, name);
  calls::Request request = exchange.request_for(entry.server, entry.tool->name, arguments.text());
  request.caller.dialect = exchange.app->dialect;
  if (only_reads) request.terms.unless_read = reasons::not_a_read(request.tool);
  co_return co_await submit_or_ask(exchange, std::move(request), entry, exchange.app->is_screen);
}

}  // namespace vitrine::gateway
