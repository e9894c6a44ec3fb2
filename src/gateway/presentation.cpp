#include "gateway/presentation.hpp"

#include "gateway/eras.hpp"
#include "gateway/screen_resources.hpp"
#include "gateway/tools/own_tools.hpp"
#include "library/model_results.hpp"
#include "results/blocks.hpp"
#include "screens/screens.hpp"

namespace vitrine::gateway {
namespace {

using mcp::server::Peer;

json::Raw with_app(const json::Raw& tool, const std::string& uri) {
  const json::Raw name = json::to_raw(uri);
  const json::Raw meta = tool["_meta"];
  return tool.with("_meta", meta.with("ui", meta["ui"].with("resourceUri", name))
                                .with("ui/resourceUri", name)
                                .with("openai/outputTemplate", name));
}

json::Raw with_openai_tool_keys(const json::Raw& tool) {
  const apps::ToolUi ui = apps::ToolUi::of(tool.value());
  json::Raw meta = tool["_meta"];
  const auto add = [&](std::string_view key, const json::Item& value) {
    if (meta[key].is_null()) meta = meta.with(key, json::to_raw(value));
  };
  if (!ui.resource_uri.empty()) add("openai/outputTemplate", ui.resource_uri);
  add("openai/widgetAccessible", ui.for_apps);
  if (!ui.for_model) add("openai/visibility", "private");
  return tool.with("_meta", meta);
}

json::Raw for_model_alone(const json::Raw& tool) {
  const json::Raw meta = tool["_meta"];
  return tool.with("_meta", meta.with("ui", meta["ui"].with("visibility", json::array({"model"})))
                                .with("openai/widgetAccessible", json::to_raw(false)));
}

json::Raw listed_tool(const ToolIndex& index, std::size_t place, const Options& options,
                      const Peer& peer) {
  const auto& [server, tool, confirm] = index.entries[place];
  json::Raw listed = index.app_uris.in_meta(server, tool->listed);
  if (const std::string& name = index.names.outside(place); name != tool->name)
    listed = listed.with("name", json::to_raw(name));
  // Vitrine follows a legacy server's task itself, so to the host every tool takes a plain call.
  if (const json::Raw execution = listed["execution"]; !execution["taskSupport"].is_null())
    listed = listed.with("execution", execution.with("taskSupport", json::to_raw("forbidden")));
  const bool screened = has_screen(index, index.entries[place], peer);
  // A draft or a digest does not have the shape of the tool's output.
  if (confirm || (screened && options.digest)) listed = listed.without({"outputSchema"});
  if (screened) {
    listed = with_app(listed, screen_resources::uri_of(
                                  confirm ? "form" : screens::kind_for(tool->definition.value())));
  }
  if (index.routes_calls_of(peer)) listed = for_model_alone(listed);
  if (peer.shows_apps()) listed = with_openai_tool_keys(listed);
  // A host that drew it all the same would not keep it from the other servers.
  if (index.merges && !peer.shows_apps()) listed = without_app(listed);
  return peer.modern ? listed : tool_for_legacy(listed);
}

}  // namespace

bool is_listed(const ToolIndex& index, const upstream::Tool& tool, const Peer& peer) {
  return tool.ui.for_model || (tool.ui.for_apps && peer.shows_apps() && !index.routes);
}

bool has_screen(const ToolIndex& index, const ToolIndex::Entry& entry, const Peer& peer) {
  const upstream::Tool& tool = *entry.tool;
  const bool has_own_app = tool.draws_itself() && index.serves_apps_of(entry.server);
  return peer.shows_apps() && (entry.confirm || !has_own_app) && tool.ui.for_model &&
         !access::is_host_tool(tool.name);
}

json::Raw without_app(const json::Raw& owner) {
  const json::Raw old = owner["_meta"];
  if (!old.is_object()) return owner;
  json::Raw meta = old.without({"ui/resourceUri", "openai/outputTemplate"});
  if (meta["ui"].is_object()) meta = meta.with("ui", meta["ui"].without({"resourceUri"}));
  return owner.with("_meta", meta);
}

json::Raw route_of(const ToolIndex& index, const std::string& server) {
  json::ArrayWriter reads;
  for (const std::string_view own : own_tools::for_apps) {
    if (own_tools::is_read(own)) reads.add(own);
  }
  for (const auto& [owner, tool, confirm] : index.entries) {
    if (owner == server && tool->ui.for_apps && tool->effect == config::Effect::read)
      reads.add(tool->name);
  }
  return json::object({{"server", server}, {"reads", reads.finish()}});
}

std::vector<json::Raw> tool_listing(const ToolIndex& index, const upstream::ToolSet& host_tools,
                                    const Options& options, const Peer& peer) {
  std::vector<json::Raw> tools;
  for (std::size_t place = 0; place < index.entries.size(); ++place) {
    if (is_listed(index, *index.entries[place].tool, peer))
      tools.push_back(listed_tool(index, place, options, peer));
  }
  if (const std::string name = own_tools::outside_name(own_tools::check_approval);
      index.refers && !index.names.has(name)) {
    const json::Raw tool =
        host_tools.find(own_tools::check_approval)->definition.with("name", json::to_raw(name));
    const json::Raw for_both = json::Raw::parse(R"({"ui": {"visibility": ["model", "app"]}})");
    tools.push_back(peer.shows_apps() ? with_openai_tool_keys(tool.with("_meta", for_both))
                                      : tool.without({"_meta"}));
  }
  if (!peer.shows_apps()) return tools;
  for (const std::string_view own : own_tools::offered(options)) {
    // A server that is itself a gateway keeps its own.
    const std::string name = own_tools::outside_name(own);
    if (index.names.has(name)) continue;
    const bool draws = own == own_tools::open_saved;
    const json::Raw visibility =
        json::array({draws || own == access::query_tool ? "model" : "app"});
    const json::Raw tool =
        host_tools.find(own)
            ->definition.with("name", json::to_raw(name))
            .with("_meta", json::object({{"ui", json::object({{"visibility", visibility}})}}));
    tools.push_back(
        with_openai_tool_keys(draws ? with_app(tool, screen_resources::uri_of("query")) : tool));
  }
  return tools;
}

json::Raw descriptor_outside(const json::Raw& descriptor, const ToolIndex& index,
                             const std::string& server) {
  json::ObjectWriter names;
  json::ArrayWriter confirmed;
  std::optional<std::string_view> withheld;
  const std::string drawn = descriptor["tool"]["name"].value().string();
  for (const std::string_view own : own_tools::offered({})) {
    if (own != own_tools::open_saved) names.add(own, own_tools::outside_name(own));
  }
  for (std::size_t place = 0; place < index.entries.size(); ++place) {
    const auto& [owner, tool, confirm] = index.entries[place];
    if (owner != server) continue;
    if (index.names.outside(place) != tool->name) names.add(tool->name, index.names.outside(place));
    if (confirm) confirmed.add(tool->name);
    if (tool->name != drawn) continue;
    if (tool->app_pin != access::PinState::approved) withheld = base::name_of(tool->app_pin);
    if (tool->draws_itself() && !confirm && !index.serves_apps_of(server)) withheld = "exposing";
  }
  return descriptor.with("gateway", json::object({{"server", server},
                                                  {"names", names.finish()},
                                                  {"confirmed", confirmed.finish()},
                                                  {"withheld", withheld}}));
}

json::Raw for_screen(const json::Raw& result, const json::Raw& descriptor, const json::Raw& draft) {
  // What a server has put under our keys does not pass for ours.
  json::Raw meta =
      result["_meta"]
          .without({"vitrine/draft", "vitrine/result", "vitrine/argumentsJson", "vitrine/route",
                    "vitrine/further", "vitrine/board", "vitrine/viewState"})
          .with("vitrine/readAt", json::to_raw(base::now()))
          .with("vitrine/screen", screens::with_exact_digits(descriptor, result));
  return result.with("_meta", draft.is_null() ? meta : meta.with("vitrine/draft", draft));
}

json::Raw digested(const json::Raw& result, const calls::Call& call, const json::Raw& preferences) {
  const json::Raw whole = result.without({"_meta"});
  if (whole.size() <= results::whole_result_bytes || call.state() != calls::State::done) return {};
  std::vector<json::Raw> content =
      results::text_content(library::result_for_model(call, whole, preferences)).elements();
  // A digest stands for text, and cannot for these.
  for (const json::Raw& block : whole["content"].elements()) {
    if (block["text"].is_null() && block["resource"]["text"].is_null()) content.push_back(block);
  }
  return json::object(
      {{"content", content}, {"_meta", result["_meta"].with("vitrine/result", whole)}});
}

}  // namespace vitrine::gateway
