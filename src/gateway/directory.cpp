#include "gateway/directory.hpp"

#include "base/log.hpp"
#include "json/write.hpp"

namespace vitrine::gateway {
namespace {

using mcp::Listing;
using Kind = mcp::server::Notice::Kind;

// How long a listing waits for one server.
constexpr async::Duration listing_patience = std::chrono::seconds(3);
constexpr async::Duration result_patience = std::chrono::milliseconds(100);

// Together they say where a URI leads.
const std::vector resource_listings = {Listing::resources, Listing::resource_templates};

template <class Array, class Enum>
auto& at(Array& array, Enum index) {
  return array.at(static_cast<std::size_t>(index));
}

}  // namespace

Directory::Directory(const Workshop& workshop, const std::vector<gate::Upstream*>& servers,
                     std::set<std::string> reserved, Announce announce)
    : workshop_(workshop), reserved_(std::move(reserved)), announce_(std::move(announce)) {
  for (gate::Upstream* server : servers) {
    members_.push_back({.server = server,
                        .notices = server->subscribe(
                            std::bind_front(&Directory::pass_on, this, server->settings().name))});
    follow(members_.back());
  }
  changes_ = workshop.catalogue.subscribe([this] {
    for (Member& member : members_) follow(member);
  });
}

std::vector<gate::Upstream*> Directory::servers() const {
  std::vector<gate::Upstream*> servers(members_.size());
  std::ranges::transform(members_, servers.begin(), &Member::server);
  return servers;
}

std::string Directory::about_absent_servers() const {
  std::string text;
  for (const Member& member : members_) {
    const gate::Health& health = member.server->health();
    if (health.state == gate::Health::State::ready) continue;
    text += fmt::format("\nThe server {} is {}", member.server->settings().name,
                        health.cause.empty() ? "still starting." : "not running. " + health.cause);
  }
  return text;
}

void Directory::follow(Member& member) {
  const auto& changes = member.server->health().list_changes;
  const auto seen = std::exchange(member.seen_changes, changes);
  const auto changed = [&](mcp::List list) { return at(changes, list) != at(seen, list); };
  const auto announce = [&](Kind kind) {
    if (was_listed_) announce_({kind});
  };
  if (changed(mcp::List::tools)) {
    const auto text = [](const auto& tool) { return tool->listed.text(); };
    const auto& tools = member.server->tools().tools;
    const bool differs = !std::ranges::equal(member.tools, tools, {}, text, text);
    member.tools = tools;
    tools_.reset();
    uris_.reset();
    if (differs) announce(Kind::tools);
  }
  if (changed(mcp::List::resources)) {
    at(member.lists, Listing::resources).is_current = false;
    at(member.lists, Listing::resource_templates).is_current = false;
    uris_.reset();
    if (member.server->offers("resources")) announce(Kind::resources);
  }
  if (changed(mcp::List::prompts)) {
    at(member.lists, Listing::prompts).is_current = false;
    if (member.server->offers("prompts")) announce(Kind::prompts);
  }
}

void Directory::pass_on(const std::string& server, const mcp::Message& notification) {
  if (notification.method == "notifications/message")
    return announce_({Kind::log, notification.params});
  // A client may have subscribed by either spelling.
  const std::string uri = notification.params["uri"].value().string();
  for (const std::string& spelling :
       std::set{uris()->outside(server, uri), uris()->labelled(server, uri)}) {
    announce_({Kind::resource_updated, json::object({{"uri", spelling}})});
  }
}

Task<> Directory::await_start(async::Duration patience) {
  if (patience <= waited_) co_return;
  if (!co_await workshop_.catalogue.await_start(servers(), patience, {})) waited_ = patience;
}

void Directory::warn_of(const Names& names) {
  for (const std::string& warning : names.warnings()) {
    if (warned_.insert(warning).second) log::warning("{}", warning);
  }
}

std::shared_ptr<const ToolIndex> Directory::tools() {
  if (tools_) return tools_;
  std::vector<ToolIndex::Entry> entries;
  std::vector<Names::Item> items;
  for (const Member& member : members_) {
    for (const auto& tool : member.tools) {
      entries.push_back({member.server->settings().name, tool});
      items.push_back({entries.back().server, tool->name});
    }
  }
  tools_ = std::make_shared<ToolIndex>(
      std::move(entries),
      Names("tool", std::move(items), merges() ? reserved_ : std::set<std::string>()),
      make_uris(false));
  warn_of(tools_->names);
  return tools_;
}

void Directory::start_fetching(Listing listing, Age age) {
  for (Member& member : members_) {
    List& list = at(member.lists, listing);
    if (list.fetching || (age == Age::any && list.is_current)) continue;
    list.fetching.emplace(workshop_.loop);
    workshop_.loop.spawn(fetch_from(member, listing));
  }
}

Task<std::vector<Directory::List*>> Directory::await_lists(std::vector<Listing> listings,
                                                           async::Duration patience) {
  for (const Listing listing : listings) start_fetching(listing, Age::any);
  const auto until = std::chrono::steady_clock::now() + patience;
  std::vector<List*> late;
  for (Member& member : members_) {
    for (const Listing listing : listings) {
      List& list = at(member.lists, listing);
      if (!list.fetching || list.is_overdue) continue;
      const async::Event fetched = *list.fetching;
      co_await fetched.wait_for(
          std::chrono::ceil<async::Duration>(until - std::chrono::steady_clock::now()));
      late.push_back(&list);
    }
  }
  std::erase_if(late, [](const List* list) { return !list->fetching; });
  co_return late;
}

Task<> Directory::fetch(Listing listing, Age age) {
  start_fetching(listing, age);
  const std::vector listings =
      listing == Listing::prompts ? std::vector{listing} : resource_listings;
  for (List* late : co_await await_lists(listings, listing_patience)) late->is_overdue = true;
}

Task<> Directory::fetch_from(Member& member, Listing listing) {
  List& list = at(member.lists, listing);
  list.is_current = true;
  try {
    if (member.server->health().state == gate::Health::State::ready) {
      list.items = co_await member.server->list_all(listing);
      uris_.reset();
      if (list.is_overdue)
        announce_({listing == Listing::prompts ? Kind::prompts : Kind::resources});
    }
  } catch (const std::runtime_error& error) {
    const std::string warning = fmt::format("{}: {} failed: {}", member.server->settings().name,
                                            base::name_of(listing), error.what());
    if (warned_.insert(warning).second) log::warning("{}", warning);
  }
  list.is_overdue = false;
  std::exchange(list.fetching, std::nullopt)->set();
}

std::vector<std::pair<std::string, json::Raw>> Directory::listed(Listing listing) const {
  std::vector<std::pair<std::string, json::Raw>> all;
  for (const Member& member : members_) {
    for (const json::Raw& item : at(member.lists, listing).items)
      all.emplace_back(member.server->settings().name, item);
  }
  return all;
}

Names Directory::prompts() {
  std::vector<Names::Item> items;
  for (const auto& [server, prompt] : listed(Listing::prompts))
    items.push_back({server, prompt["name"].value().string()});
  Names names("prompt", std::move(items));
  warn_of(names);
  return names;
}

Uris Directory::make_uris(bool with_lists) const {
  std::vector<Uris::Claims> servers;
  for (const Member& member : members_) {
    Uris::Claims& claims =
        servers.emplace_back(member.server->settings().name, member.server->offers("resources"));
    // With no lists, any server may have any URI that no tool names.
    if (!with_lists) claims.templates.emplace_back();
    for (const auto& tool : member.tools) claims.apps.insert(tool->ui.resource_uri);
    claims.apps.erase("");
    if (!with_lists) continue;
    for (const json::Raw& item : at(member.lists, Listing::resources).items)
      claims.listed.insert(item["uri"].value().string());
    for (const json::Raw& item : at(member.lists, Listing::resource_templates).items)
      claims.templates.push_back(item["uriTemplate"].value().string());
  }
  return Uris(std::move(servers));
}

std::shared_ptr<const Uris> Directory::uris() {
  if (!uris_) uris_ = std::make_shared<Uris>(make_uris(true));
  return uris_;
}

Task<std::shared_ptr<const Uris>> Directory::known_uris() {
  if (merges()) co_await fetch(Listing::resources, Age::any);
  co_return uris();
}

Task<std::shared_ptr<const Uris>> Directory::uris_soon() {
  const std::vector<List*> late = co_await await_lists(resource_listings, result_patience);
  co_return late.empty() ? uris() : std::make_shared<Uris>(make_uris(false));
}

Task<Uris::Route> Directory::route(std::string uri) {
  if (auto known = uris()->certain_route(uri)) co_return *known;
  co_await await_start(start_patience);
  co_return (co_await known_uris())->route(uri);
}

}  // namespace vitrine::gateway
