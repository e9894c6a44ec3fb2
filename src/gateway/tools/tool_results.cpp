#include "gateway/tools/tool_results.hpp"

#include "base/log.hpp"
#include "calls/call_rows.hpp"
#include "gateway/eras.hpp"
#include "gateway/presentation.hpp"
#include "gateway/tools/referred_calls.hpp"
#include "gateway/tools/tasks.hpp"
#include "library/screen_results.hpp"
#include "results/blocks.hpp"

namespace vitrine::gateway {
namespace {

// `note` takes their place, unless it is empty.
json::Raw without_embedded_apps(const json::Raw& result, const std::string& note) {
  std::vector<json::Raw> content = result["content"].elements();
  const auto is_app = [](const json::Raw& block) {
    return block["resource"]["uri"].value().string().starts_with("ui://");
  };
  if (std::erase_if(content, is_app) == 0) return result;
  if (!note.empty()) content.push_back(json::object({{"type", "text"}, {"text", note}}));
  return result.with("content", json::to_raw(content));
}

// Whether a legacy client may need its structured content wrapped, also where that is null.
bool may_need_wrapping(const mcp::server::Peer& peer, const json::Raw& result) {
  return !peer.modern && result.without({"structuredContent"}).size() != result.size();
}

bool may_hold_uris(std::string_view text) {
  return std::ranges::any_of(
      std::array{R"("resource)", "resourceUri", "outputTemplate"},
      [&](const char* mark) { return text.find(mark) != std::string_view::npos; });
}

// A link must still lead to its resource where the server's resources are hidden.
Task<json::Raw> with_outside_uris(Exchange& exchange, std::string server, json::Raw result) {
  const auto uris = co_await exchange.directory.uris_soon();
  bool seals = false;
  try {
    seals = exchange.peer.shows_apps() && co_await exchange.boundary().hides_resources_of(server);
  } catch (const store::StoreError& error) {
    log::error("{}", error.what());
  }
  const auto rewrite = [&](const json::Raw& block) {
    if (!seals || block["type"].text() != R"("resource_link")")
      return uris->in_content_block(server, block);
    const std::string uri = block["uri"].value().string();
    // Hosts fetch these by themselves.
    if (uri.starts_with("https://") || uri.starts_with("http://")) return block;
    return block.with("uri", json::to_raw(exchange.boundary().sealed_link({server, uri})));
  };
  if (const json::Raw content = result["content"]; content.kind() == json::Kind::array)
    result = result.with("content", json::array_of(content.elements(), rewrite));
  co_return uris->in_meta(server, result);
}

Task<json::Raw> with_safe_resources(Exchange& exchange, const calls::Call& call, json::Raw result) {
  const config::ServerSettings* server =
      exchange.services.catalogue.settings_of(call.scope.place.system, call.server);
  const bool merges = exchange.index->merges;
  if (!server || !server->may_draw_unpinned()) {
    result = without_embedded_apps(result, "");
  } else if (merges && !exchange.app) {
    // Nothing keeps an embedded app to its own server.
    result = without_embedded_apps(result,
                                   fmt::format("This result has an app of its own, which is shown "
                                               "only where {0} is served alone, as on /mcp/{0}.",
                                               call.server));
  }
  // An app reads its server's resources by their own URIs.
  if (!merges || (exchange.app && !exchange.app->is_screen)) co_return result;
  co_return co_await with_outside_uris(exchange, call.server, result);
}

Task<Pattern> pattern_of(const Exchange& exchange, const calls::Call& call) {
  co_return co_await exchange.services.workers.run(
      [&] { return Pattern::of(call, *exchange.index); });
}

// Whether a built-in screen draws the result.
bool is_screened(const Exchange& exchange, const calls::Call& call, access::PinState app_pin,
                 const apps::ToolUi& ui) {
  const ToolIndex::Entry* listed = exchange.index->find(call.server, call.tool);
  return exchange.peer.shows_apps() &&
         (ui.resource_uri.empty() || call.verdict.needs_confirmation ||
          app_pin != access::PinState::approved ||
          (listed && has_screen(*exchange.index, *listed, exchange.peer)));
}

// The digest, once its rows are stored, or else the whole result.
Task<json::Raw> once_kept(store::Database& database, const calls::Call& call, json::Raw digest,
                          json::Raw whole) try {
  co_await database.write([&](store::Transaction& transaction) {
    calls::call_rows::save_result(transaction.sql, call.id, digest["_meta"]["vitrine/result"]);
  });
  co_return digest;
} catch (const store::StoreError& error) {
  log::error("Cannot keep a result: {}", error.what());
  co_return whole;
}

// The call has run, so a store that fails now costs only the draft, the links or the digest.
Task<json::Raw> present(Exchange& exchange, const calls::Call& call, access::PinState app_pin,
                        json::Raw result) {
  const auto& index = exchange.index;
  const auto& peer = exchange.peer;
  const auto& app = exchange.app;
  const calls::Services& services = exchange.services;
  if (may_hold_uris(result.text())) result = co_await with_safe_resources(exchange, call, result);
  auto pattern = index->patterns.find(call);
  if (!pattern) pattern = index->patterns.keep(call, co_await pattern_of(exchange, call));
  const apps::ToolUi& ui = pattern->ui;

  const bool screened = is_screened(exchange, call, app_pin, ui);
  json::Raw draft;
  std::optional<library::Guide> guide;
  try {
    if (screened) guide = co_await exchange.options.guides->of(call);
    // Whoever holds a draft's handle can commit it unasked.
    if (screened && pattern->proposes_drafts && (!app || app->is_screen))
      draft = co_await library::draft_of(services.database, call);
  } catch (const store::StoreError& error) {
    log::error("Cannot prepare a result for its screen: {}", error.what());
  }
  const json::Raw preferences = guide ? guide->preferences_of(call.tool) : json::Raw();
  const bool is_guided = guide && !guide->adds_nothing(call);

  const bool is_digested = screened && exchange.options.digest && ui.for_model && !app;
  json::Raw digest;
  const auto alter = [&] {
    result = result_for(peer, result);
    if (index->merges && !peer.shows_apps()) result = without_app(result);
    json::Raw descriptor = pattern->descriptor;
    if (is_guided)
      descriptor = guide->describe(call, result).with("gateway", descriptor["gateway"]);
    // Asked here, before the descriptor has made the result several times as long.
    const bool may_wrap = may_need_wrapping(peer, result);
    if (screened) result = for_screen(result, descriptor, draft);
    if (is_digested) digest = digested(result, call, preferences);
    if (may_wrap) result = tool_result_for_legacy(call.target.definition, result);
  };
  if (result.size() < json::Raw::large_bytes && !is_guided) {
    alter();
  } else {
    co_await services.workers.run(alter);
  }
  if (digest.is_null()) co_return result;
  co_return co_await once_kept(services.database, call, digest, result);
}

}  // namespace

Task<json::Raw> result_of(Exchange& exchange, calls::Admission&& admission) {
  if (const calls::Call& call = calls::admitted(admission); call.verdict.is_referred())
    co_return awaiting_result(exchange, call);
  auto& [call, tool, promised] = std::get<calls::Running>(admission);
  const calls::Answer answer = co_await promised.get();
  call.outcome = answer.outcome;
  if (call.is_open()) co_return tasks::creation_of(call, *answer.job);
  co_return co_await presented(exchange, call, tool->app_pin, answer);
}

Task<json::Raw> presented(Exchange& exchange, const calls::Call& call, access::PinState app_pin,
                          const calls::Answer& answer) {
  if (answer.error) throw mcp::RpcError(*answer.error);
  if (call.state() == calls::State::unknown)
    co_return results::error_result((call.outcome.why() + reasons::effect_unknown()).words());
  if (answer.result.is_null()) co_return results::error_result(call.outcome.why().words());
  co_return access::is_host_tool(call.tool)
      ? answer.result
      : co_await present(exchange, call, app_pin, answer.result);
}

}  // namespace vitrine::gateway
