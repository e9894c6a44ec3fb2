#include "gateway/tools/tool_calls.hpp"

#include "base/log.hpp"
#include "gateway/presentation.hpp"
#include "gateway/tools/app_calls.hpp"
#include "gateway/tools/confirmation.hpp"
#include "gateway/tools/own_tools.hpp"
#include "gateway/tools/referred_calls.hpp"
#include "gateway/tools/saved_work.hpp"
#include "gateway/tools/tasks.hpp"
#include "mcp/protocol.hpp"
#include "results/blocks.hpp"

namespace vitrine::gateway {
namespace {

// Overload says nothing of the call, so it is an error of the protocol and not a result.
json::Raw answer_to(const Refusal& refusal) {
  if (refusal.kind() == Refusal::Kind::overusing)
    throw mcp::RpcError(mcp::error_code::too_many_requests, refusal.what());
  if (refusal.kind() == Refusal::Kind::overloaded)
    throw mcp::RpcError(mcp::error_code::overloaded, refusal.what());
  return results::error_result(refusal.what());
}

Task<json::Raw> call_named(Exchange& exchange, const std::string& name,
                           const json::Raw& arguments) {
  if (is_check_of_approval(exchange, name)) co_return co_await check_approval(exchange, arguments);
  if (exchange.peer.shows_apps() && !exchange.index->names.has(name)) {
    for (const std::string_view own : own_tools::offered(exchange.options)) {
      if (name != own_tools::outside_name(own)) continue;
      if (own == own_tools::open_saved) co_return co_await open_saved(exchange, arguments);
      const bool is_route = own == own_tools::read || own == own_tools::call;
      co_return co_await (is_route ? call_routed : call_own)(exchange, own, arguments);
    }
  }
  const ToolIndex::Entry entry = co_await exchange.find(name);
  exchange.channel.takes_job = exchange.peer.takes_tasks();
  co_return co_await call_listed(exchange, entry, arguments);
}

}  // namespace

Task<json::Raw> call_listed(Exchange& exchange, const ToolIndex::Entry& entry,
                            const json::Raw& arguments, access::Terms terms) {
  const ToolIndex& index = *exchange.index;
  const bool is_drawn = has_screen(index, entry, exchange.peer);
  calls::Request request = exchange.request_for(entry.server, entry.tool->name, arguments.text());
  request.terms = std::move(terms);
  // A host draws a draft only for a tool that was listed with the screen for drafts.
  Task<json::Raw> call =
      submit_or_ask(exchange, std::move(request), entry, entry.confirm && is_drawn);
  if (!index.routes_calls_of(exchange.peer) || !index.find(entry.server, entry.tool->name))
    co_return co_await std::move(call);

  json::Raw result;
  try {
    result = co_await std::move(call);
  } catch (const Refusal& refusal) {
    result = answer_to(refusal);
  }
  co_return tasks::is_creation(result) ? result : with_route(exchange, entry, result);
}

json::Raw with_route(const Exchange& exchange, const ToolIndex::Entry& entry,
                     const json::Raw& result) {
  const ToolIndex& index = *exchange.index;
  if (!index.routes_calls_of(exchange.peer)) return result;
  const std::string handle = exchange.boundary().handle_for(
      entry.server, has_screen(index, entry, exchange.peer) ? "" : entry.tool->ui.resource_uri);
  const json::Raw route = route_of(index, entry.server).with("handle", json::to_raw(handle));
  return result.with("_meta", result["_meta"].with("vitrine/route", route));
}

Task<json::Raw> call_tool(calls::Services services, Options options, Directory* directory,
                          mcp::server::Peer peer, json::Raw params, net::Trace trace,
                          mcp::RequestOptions connection) {
  const json::Value name = params["name"].value();
  json::Raw arguments = params["arguments"];
  if (arguments.is_null()) arguments = json::object();
  Exchange exchange{services,
                    std::move(options),
                    *directory,
                    std::move(peer),
                    {std::move(trace), std::move(connection)}};
  const bool is_well_formed = name.is_string() && arguments.is_object();
  try {
    if (!is_well_formed) co_await exchange.refuse("", name.string(), reasons::malformed_call());
    co_return co_await call_named(exchange, name.string(), arguments);
  } catch (const Refusal& refusal) {
    if (!is_well_formed) throw mcp::RpcError(mcp::error_code::invalid_params, refusal.what());
    co_return answer_to(refusal);
  } catch (const store::StoreError& error) {
    log::error("{}", error.what());
    co_return results::error_result(fmt::format(
        "The call did not run, as Vitrine cannot write its audit log. {}", error.what()));
  }
}

}  // namespace vitrine::gateway
