#include "gateway/relay.hpp"

#include "gateway/app_boundary.hpp"
#include "gateway/app_resources.hpp"
#include "gateway/eras.hpp"
#include "gateway/screen_resources.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::gateway::relay {
namespace {

using mcp::Listing;
using mcp::server::Peer;

// Some hosts never ask for a second page.
constexpr std::int64_t page_size = 2000;

Task<json::Raw> ask(upstream::Server server, std::string method, const Peer& peer, json::Raw params,
                    mcp::RequestOptions options) {
  co_await server->ready();
  co_return result_for(peer, co_await server->request(std::move(method), params.without({"_meta"}),
                                                      std::move(options)));
}

Task<Names::Item> find_prompt(Directory& directory, const std::string& name) {
  if (!directory.merges()) co_return Names::Item{directory.servers().front()->name(), name};
  co_await directory.await_start(Directory::start_patience);
  co_await directory.fetch(Listing::prompts, Directory::Age::any);
  if (!directory.prompts().has(name))
    co_await directory.fetch(Listing::prompts, Directory::Age::fresh);
  const auto [server, prompt] =
      directory.listed(Listing::prompts).at(directory.prompts().find(name));
  co_return Names::Item{server, prompt["name"].value().string()};
}

Task<std::vector<json::Raw>> merged(Directory& directory, Listing listing, bool is_first_page) {
  co_await directory.fetch(listing, is_first_page ? Directory::Age::fresh : Directory::Age::any);
  const auto uris = listing == Listing::prompts ? nullptr : co_await directory.known_uris();
  const auto names =
      listing == Listing::prompts ? std::optional(directory.prompts()) : std::nullopt;
  const std::string_view key = names                           ? "name"
                               : listing == Listing::resources ? "uri"
                                                               : "uriTemplate";
  std::vector<json::Raw> all;
  for (const auto& [server, item] : directory.listed(listing)) {
    const std::string own = item[key].value().string();
    const std::string outside = names ? names->outside(all.size()) : uris->outside(server, own);
    all.push_back(outside == own ? item : item.with(key, json::to_raw(outside)));
  }
  co_return all;
}

Task<json::Raw> page_from(Directory& directory, Listing listing,
                          const mcp::server::Request& request) {
  const upstream::Server server = directory.servers().front();
  // The cause is in the log, and the list is announced when the server is back.
  if (!directory.shares_resources(server->name()) || !co_await server->awake())
    co_return page_of({}, mcp::key_of(listing), {});
  co_return result_for(request.peer, co_await server->list_page(listing, request.params["cursor"],
                                                                request.cancelled));
}

// For a URI that proves nothing of who asks. Apps themselves are open to all.
Task<Uris::Route> open_route(const AppBoundary& boundary, Directory& directory, const Peer& peer,
                             const std::string& uri) {
  const Uris::Route route = co_await directory.route(uri);
  if (peer.shows_apps() && !route.uri.starts_with("ui://") &&
      co_await boundary.hides_resources_of(route.server)) {
    throw Refusal(reasons::resources_hidden(route.server));
  }
  co_return route;
}

}  // namespace

json::Raw page_of(const std::vector<json::Raw>& all, std::string_view key,
                  const json::Raw& cursor) {
  const auto start =
      cursor.is_null() ? 0
                       : json::Value(json::Number{cursor.value().string()}).integer().value_or(-1);
  if (start < 0 || start % page_size != 0)
    throw mcp::RpcError(mcp::error_code::invalid_params, "Unknown cursor.");
  const auto rest = std::span(all).subspan(std::min<std::int64_t>(start, std::ssize(all)));
  json::ObjectWriter page;
  page.add(key, json::array_of(rest.first(std::min<std::int64_t>(page_size, std::ssize(rest))),
                               std::identity()));
  if (std::ssize(rest) > page_size) page.add("nextCursor", std::to_string(start + page_size));
  return page.finish();
}

Task<json::Raw> list(Directory& directory, Listing listing, const mcp::server::Request& request) {
  const json::Raw cursor = request.params["cursor"];
  const std::string_view key = mcp::key_of(listing);
  const json::Raw page =
      directory.merges()
          ? page_of(co_await merged(directory, listing, cursor.is_null()), key, cursor)
          : co_await page_from(directory, listing, request);
  if (listing != Listing::resources || !request.peer.shows_apps()) co_return page;

  std::vector<json::Raw> items = page[key].elements();
  std::ranges::transform(items, items.begin(), screen_resources::with_openai_keys);
  if (page["nextCursor"].value().string().empty())
    std::ranges::copy(screen_resources::listing(), std::back_inserter(items));
  co_return page.with(key, json::to_raw(items));
}

Task<json::Raw> read_resource(calls::Services services, Directory* directory, Peer peer,
                              json::Raw params, mcp::RequestOptions options) {
  const std::string asked = params["uri"].value().string();
  if (asked.empty())
    throw mcp::RpcError(mcp::error_code::invalid_params,
                        "resources/read takes a uri, as a string.");
  if (auto screen = screen_resources::read(asked)) co_return *screen;
  const AppBoundary boundary(services, *directory);
  const auto proven = boundary.proven_route(asked);
  const Uris::Route route =
      proven ? *proven : co_await open_route(boundary, *directory, peer, asked);
  // A tool's app comes with the tool, even where the rules deny the server's other resources.
  const upstream::Server server = directory->tools()->drawn_by(route)
                                      ? directory->server_of_tool(route.server)
                                      : directory->server(route.server);

  json::Raw result;
  try {
    result = co_await ask(server, "resources/read", peer,
                          params.with("uri", json::to_raw(route.uri)), std::move(options));
  } catch (const mcp::RpcError& error) {
    if (error.code() != mcp::error_code::invalid_params ||
        server->health().protocol_version != mcp::modern_version)
      throw;
    throw mcp::RpcError(mcp::error_code::legacy_resource_not_found, error.what(), error.data());
  }
  result = co_await app_resources::as_served(services, *directory, peer, route, result);
  const auto uris = directory->uris();
  co_return result.with(
      "contents", json::array_of(result["contents"].elements(), [&](json::Raw item) {
        const std::string own = item["uri"].value().string();
        const std::string outside = own == route.uri ? asked : uris->outside(route.server, own);
        if (outside != own && !proven) item = item.with("uri", json::to_raw(outside));
        return peer.shows_apps() ? screen_resources::with_openai_keys(item) : item;
      }));
}

Task<json::Raw> get_prompt(Directory* directory, Peer peer, json::Raw params,
                           mcp::RequestOptions options) {
  const Names::Item prompt = co_await find_prompt(*directory, params["name"].value().string());
  const json::Raw result =
      co_await ask(directory->server(prompt.server), "prompts/get", peer,
                   params.with("name", json::to_raw(prompt.name)), std::move(options));
  if (!directory->merges()) co_return result;
  const auto uris = co_await directory->uris_soon();
  co_return result.with(
      "messages", json::array_of(result["messages"].elements(), [&](const json::Raw& message) {
        return message.with("content", uris->in_content_block(prompt.server, message["content"]));
      }));
}

Task<json::Raw> complete(Directory* directory, Peer peer, json::Raw params,
                         mcp::RequestOptions options) {
  json::Raw ref = params["ref"];
  std::string owner;
  if (ref["type"].text() == R"("ref/prompt")") {
    const Names::Item prompt = co_await find_prompt(*directory, ref["name"].value().string());
    owner = prompt.server;
    ref = ref.with("name", json::to_raw(prompt.name));
  } else {
    const Uris::Route route = co_await directory->route(ref["uri"].value().string());
    owner = route.server;
    ref = ref.with("uri", json::to_raw(route.uri));
  }
  const upstream::Server server = directory->server(owner);
  // Servers of 2024 complete without saying so.
  try {
    co_return co_await ask(server, "completion/complete", peer, params.with("ref", ref),
                           std::move(options));
  } catch (const mcp::RpcError& error) {
    if (error.code() != mcp::error_code::method_not_found) throw;
  }
  co_return json::object({{"completion", json::object({{"values", json::array()}})}});
}

}  // namespace vitrine::gateway::relay
