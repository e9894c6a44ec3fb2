#include "gateway/tool_calls.hpp"

#include "base/log.hpp"
#include "chat/message_rows.hpp"
#include "chat/screen_support.hpp"
#include "gate/call_rows.hpp"
#include "gateway/dressing.hpp"
#include "gateway/eras.hpp"
#include "gateway/own_tools.hpp"
#include "json/write.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::gateway {
namespace {

using gate::Refusal;

json::Raw with_outside_uris(const json::Raw& result, const Uris& uris, const std::string& server) {
  const json::Raw content = result["content"];
  const auto rewrite = [&](const json::Raw& block) { return uris.in_content_block(server, block); };
  const bool has_blocks = content.kind() == json::Kind::array;
  return uris.in_meta(
      server,
      has_blocks ? result.with("content", json::array_of(content.elements(), rewrite)) : result);
}

json::Raw without_embedded_apps(const json::Raw& result) {
  std::vector<json::Raw> content = result["content"].elements();
  const auto is_app = [](const json::Raw& block) {
    return block["resource"]["uri"].value().string().starts_with("ui://");
  };
  return std::erase_if(content, is_app) == 0 ? result
                                             : result.with("content", json::to_raw(content));
}

bool may_hold_uris(std::string_view text) {
  return std::ranges::any_of(
      std::array{R"("resource)", "resourceUri", "outputTemplate"},
      [&](const char* mark) { return text.find(mark) != std::string_view::npos; });
}

}  // namespace

json::Raw failure(std::string_view message) {
  return json::object({{"content", chat::Message::text_content(message)}, {"isError", true}});
}

ToolCall::ToolCall(const Workshop& workshop, Options options, Directory& directory,
                   mcp::server::Peer peer, mcp::RequestOptions line)
    : workshop_(workshop),
      options_(std::move(options)),
      directory_(directory),
      peer_(std::move(peer)),
      caller_(gate::Caller::outside(peer_.user, directory.access().place(), peer_.name)),
      line_(std::make_shared<gate::Line>(std::move(line),
                                         async::Promise<gate::Outcome>(workshop.loop))),
      index_(directory.tools()) {}

Task<json::Raw> ToolCall::run(Workshop workshop, Options options, Directory* directory,
                              mcp::server::Peer peer, json::Raw params, net::Trace trace,
                              mcp::RequestOptions line) {
  const json::Value name = params["name"].value();
  const json::Raw arguments = params["arguments"];
  ToolCall self(workshop, std::move(options), *directory, std::move(peer), std::move(line));
  self.trace_ = std::move(trace);
  try {
    if (!name.is_string() || !(arguments.is_null() || arguments.is_object())) {
      const std::string rule = "tools/call takes a name, and arguments as an object.";
      co_await self.refuse(name.string(), rule);
      throw mcp::RpcError(mcp::error_code::invalid_params, rule);
    }
    co_return co_await self.call(name.string(), arguments.is_null() ? json::object() : arguments);
  } catch (const Refusal& refusal) {
    if (refusal.kind() == Refusal::Kind::overusing)
      throw mcp::RpcError(mcp::error_code::too_many_requests, refusal.what());
    if (refusal.kind() == Refusal::Kind::overloaded)
      throw mcp::RpcError(mcp::error_code::overloaded, refusal.what());
    co_return failure(refusal.what());
  } catch (const store::StoreError& error) {
    log::error("{}", error.what());
    co_return failure(fmt::format("The call did not run, as Vitrine cannot write its audit log. {}",
                                  error.what()));
  }
}

Task<json::Raw> ToolCall::call(const std::string& name, const json::Raw& arguments) {
  if (peer_.shows_apps() && !index_->names.has(name)) {
    for (const std::string_view own : own_tools::offered(options_)) {
      if (name == own_tools::outside_name(own)) co_return co_await call_own(own, arguments);
    }
  }
  const ToolIndex::Entry entry = co_await find(name);
  const std::string text(arguments.text());
  if (!entry.confirm) co_return co_await call_server(entry, text);
  co_return has_screen(entry, peer_) ? co_await draft(entry, text)
                                     : co_await confirm_without_screen(entry, text);
}

// With no schema to redact them by, its arguments stay out of the log.
Task<json::Raw> ToolCall::refuse(std::string tool, std::string cause) {
  co_await workshop_.gate.audit_refusal(gate::Call::make(caller_, "", tool, "null"), cause);
  co_return failure(cause);
}

Task<ToolIndex::Entry> ToolCall::find(const std::string& name) {
  if (!index_->names.has(name)) {
    co_await directory_.await_start(Directory::start_patience);
    index_ = directory_.tools();
  }
  if (const auto denied = index_->names.has(name) ? std::nullopt : directory_.denied(name))
    co_return *denied;
  std::string cause = "Unknown tool: " + name;
  try {
    const ToolIndex::Entry& entry = index_->entries[index_->names.find(name)];
    if (is_listed(*entry.tool, peer_)) co_return entry;
  } catch (const Refusal& refusal) {
    cause = refusal.what() + directory_.about_absent_servers();
  }
  co_await refuse(name, cause);
  throw mcp::RpcError(mcp::error_code::invalid_params, cause);
}

Task<json::Raw> ToolCall::call_own(std::string_view tool, json::Raw arguments) {
  if (tool == own_tools::commit || tool == own_tools::reject)
    co_return co_await decide_draft(tool, arguments);

  std::string server = directory_.merges() ? "" : directory_.servers().front()->name();
  if (const json::Value named = arguments["tool"].value(); named.is_string()) {
    const ToolIndex::Entry entry = co_await find(named.string());
    if (tool == own_tools::confirm)
      co_return co_await confirm_without_screen(entry, arguments["argumentsJson"].value().string());
    server = entry.server;
    arguments = arguments.with("tool", json::to_raw(entry.tool->name));
  } else if (tool == own_tools::confirm) {
    co_return co_await refuse(std::string(tool), "The arguments are not valid: tool: is required");
  }
  const gate::Gate::Request request{.server = server,
                                    .tool = std::string(tool),
                                    .arguments = std::string(arguments.text()),
                                    .line = line_,
                                    .trace = trace_};
  const json::Raw result = co_await result_of(co_await workshop_.gate.submit(caller_, request));
  const json::Raw data = result["structuredContent"];
  if (tool != own_tools::describe || !data.is_object()) co_return result;
  co_return gate::data_result(descriptor_outside(data, *index_, server));
}

Task<json::Raw> ToolCall::call_server(const ToolIndex::Entry& entry, const std::string& arguments) {
  const gate::Gate::Request request{.server = entry.server,
                                    .tool = entry.tool->name,
                                    .arguments = arguments,
                                    .line = line_,
                                    .trace = trace_};
  co_return co_await result_of(co_await workshop_.gate.submit(caller_, request));
}

Task<json::Raw> ToolCall::result_of(gate::Call call) {
  const gate::Outcome outcome = co_await line_->outcome.get();
  if (outcome.error) throw mcp::RpcError(*outcome.error);
  if (outcome.state == gate::State::unknown) {
    co_return failure(outcome.message + " It is not known whether the call took effect.");
  }
  if (outcome.result.is_null()) co_return failure(outcome.message);
  call.state = outcome.state;
  co_return gate::is_host_tool(call.tool) ? outcome.result : co_await dress(call, outcome.result);
}

// The call has run, so a store that fails now costs only the draft or the digest.
Task<json::Raw> ToolCall::dress(const gate::Call& call, json::Raw result) {
  const auto uris = directory_.merges() && may_hold_uris(result.text())
                        ? co_await directory_.uris_soon()
                        : nullptr;
  auto pattern = index_->patterns.find(call);
  if (!pattern) {
    pattern = index_->patterns.keep(
        call, co_await workshop_.workers.run([&] { return Pattern::of(call, *index_); }));
  }
  const apps::ToolUi& ui = pattern->ui;
  const bool screened = peer_.shows_apps() && (ui.resource_uri.empty() || call.needs_confirmation ||
                                               call.app_pin != gate::PinState::approved);
  const gate::ServerSettings* server =
      workshop_.catalogue.settings_of(caller_.place.system, call.server);
  const bool may_embed_apps = server && server->may_draw_unpinned();
  json::Raw draft;
  try {
    if (screened && pattern->proposes_drafts)
      draft = co_await chat::draft_of(workshop_.database, call);
  } catch (const store::StoreError& error) {
    log::error("Cannot keep a draft: {}", error.what());
  }
  json::Raw digest;
  const auto alter = [&] {
    result = result_for(peer_, result);
    if (!may_embed_apps) result = without_embedded_apps(result);
    if (uris) result = with_outside_uris(result, *uris, call.server);
    if (screened) result = for_screen(result, *pattern, draft);
    if (screened && options_.digest && ui.for_model) digest = digested(result, call);
    if (!peer_.modern) result = tool_result_for_legacy(call.definition, result);
  };
  if (result.size() < json::Raw::large_bytes) {
    alter();
  } else {
    co_await workshop_.workers.run(alter);
  }
  if (digest.is_null()) co_return result;
  try {
    co_await workshop_.database.write([&](store::Transaction& transaction) {
      gate::call_rows::save_result(transaction.sql, call.id, digest["_meta"]["vitrine/result"]);
    });
    co_return digest;
  } catch (const store::StoreError& error) {
    log::error("Cannot keep a result: {}", error.what());
  }
  co_return result;
}

}  // namespace vitrine::gateway
