#include "cli/config/config.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "cli/config/app_settings.hpp"
#include "cli/config/config_file.hpp"
#include "cli/config/endpoint.hpp"
#include "cli/config/model_settings.hpp"
#include "cli/config/oauth_settings.hpp"
#include "cli/config/rules.hpp"
#include "cli/config/tool_settings.hpp"
#include "cli/config/unusable.hpp"
#include "cli/store_location.hpp"

namespace vitrine::cli {
namespace {

struct Entry {
  std::string name;
  Setting setting;

  // The key that turns it off, or nothing.
  std::string_view off_switch() const {
    if (setting.value["disabled"].is_true()) return "disabled";
    return setting.value["enabled"].is_false() ? "enabled" : "";
  }
  bool is_on() const { return off_switch().empty(); }
};

std::vector<Entry> entries_of(const Setting& root) {
  std::vector<Entry> entries;
  for (const json::Member& member : root.value.object()) {
    const std::string& key = member.key;
    if (key != "mcpServers" && key != "servers" && key != "mcp.servers" && key != "mcp") continue;
    const Setting section = key == "mcp" ? root[key]["servers"] : root[key];
    for (const auto& [name, value] : section.value.object())
      entries.push_back({name, section[name]});
  }
  return entries;
}

// Leaves out an entry that is turned off and has a bad name, or the name of another.
std::vector<Entry> with_distinct_names(const ConfigFile& file, const std::vector<Entry>& entries) {
  std::map<std::string_view, const Entry*> owners;
  for (const Entry& entry : entries) {
    if (!entry.is_on()) continue;
    if (!is_usable_name(entry.name)) {
      file.refuse(entry.setting, "a server's name must not be empty or hold control characters");
    }
    const auto [owner, is_new] = owners.emplace(entry.name, &entry);
    if (is_new) continue;
    file.refuse(entry.setting,
                "another server has this name, at " + file.place(owner->second->setting));
  }
  std::vector<Entry> kept;
  for (const Entry& entry : entries) {
    const Entry* owner = owners.emplace(entry.name, &entry).first->second;
    if (owner == &entry && is_usable_name(entry.name)) kept.push_back(entry);
  }
  return kept;
}

void read_tool_settings(ConfigFile& file, const Setting& tools, gate::ServerSettings& server) {
  for (const auto& [name, tool] : tools.value.object()) {
    file.warn_of_misspellings(tools[name], "tool");
    file.warn_of_unknown_hints(tools[name]["screen"]);
  }
  apply_tool_settings(tools.value, server);
}

gate::ServerSettings read_server(ConfigFile& file, const Entry& entry,
                                 const apps::Settings& defaults,
                                 const net::Environment& environment) {
  const Setting& setting = entry.setting;
  gate::ServerSettings server{.name = entry.name, .endpoint = endpoint_as_written(setting.value)};
  if (!entry.is_on()) {
    server.is_turned_off = true;
    server.disabled_because =
        fmt::format("It is turned off in the config. To use it, remove \"{}\" at {}.",
                    entry.off_switch(), file.place(setting[entry.off_switch()]));
    return server;
  }
  file.warn_of_misspellings(setting, "server");
  read_seconds(setting.value["startTimeoutSeconds"], server.start_timeout);
  read_seconds(setting.value["callTimeoutSeconds"], server.call_timeout);
  server.apps = read_app_settings(file, setting["apps"], defaults);
  read_tool_settings(file, setting["toolSettings"], server);
  server.is_pinned = !setting.value["pin"].is_false();
  try {
    server.endpoint = read_endpoint(file, setting, environment);
    read_oauth(file, setting, environment, server);
  } catch (const Unusable& unusable) {
    server.disabled_because = unusable.what();
  }
  return server;
}

// Those of one system, or with none those that all share.
void read_servers(ConfigFile& file, const std::string& system, const net::Environment& environment,
                  Config& config) {
  const Setting section = system.empty() ? file.root() : file.root()["systems"][system];
  for (const Entry& entry : with_distinct_names(file, entries_of(section))) {
    gate::ServerSettings server = read_server(file, entry, config.apps, environment);
    server.system = system;
    if (std::ranges::count(config.servers, server.label(), &gate::ServerSettings::label) > 0)
      file.refuse(entry.setting, fmt::format("another server is named {}", server.label()));
    config.servers.push_back(std::move(server));
  }
}

std::optional<net::Url> read_origin(const ConfigFile& file, const Setting& setting,
                                    std::string_view text) {
  if (setting.value.is_null()) return std::nullopt;
  // An origin goes into headers and policies, where other characters have a meaning.
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) ||
           std::string_view(":/.-_[]").find(static_cast<char>(c)) != std::string_view::npos;
  };
  text = base::trim(text);
  auto url = net::Url::parse(text);
  if (!url || url->path != "/" || !std::ranges::all_of(text, is_plain)) {
    file.refuse(setting, "expected an origin with no path, such as https://vitrine.example.com");
  }
  return url;
}

void read_origins(const ConfigFile& file, Config& config) {
  const Setting root = file.root();
  config.public_url = read_origin(file, root["publicUrl"], root.value["publicUrl"].string());

  // The views that share an origin get this name in place of the wildcard.
  constexpr std::string_view shared_label = "screens";
  std::string sandbox = root.value["sandboxUrl"].string();
  const std::size_t wildcard = sandbox.find("://*.");
  if (wildcard != std::string::npos) sandbox.replace(wildcard + 3, 1, shared_label);
  config.sandbox_url = read_origin(file, root["sandboxUrl"], sandbox);
  if (wildcard != std::string::npos) {
    config.wildcard_domain = config.sandbox_url->host.substr(shared_label.size() + 1);
  }
  if (!config.public_url) return;
  if (!config.sandbox_url && !net::is_loopback(config.public_url->host)) {
    file.refuse(root["publicUrl"],
                "needs sandboxUrl too: an origin with another host name, to serve apps");
  }
  if (config.sandbox_url && config.sandbox_url->host == config.public_url->host) {
    file.refuse(
        root["sandboxUrl"],
        "must have another host name than publicUrl, as cookies reach every port of a host");
  }
  if (!config.wildcard_domain.empty() &&
      ('.' + config.public_url->host).ends_with('.' + config.wildcard_domain)) {
    file.refuse(root["sandboxUrl"],
                "must not cover the host name of publicUrl, as apps could set its cookies");
  }
}

}  // namespace

Config load_config(const std::filesystem::path& file, const net::Environment& environment) {
  const std::string stamp = stamp_of(file);
  ConfigFile source(file);
  // A slip in "policy" would otherwise open everything to everyone.
  if (std::ranges::any_of(std::array{"signIn", "roles", "policy", "systems"},
                          [&](const char* key) { return source.root().value.find(key); })) {
    source.refuse_unknown_keys();
  }
  source.warn_of_misspellings(source.root(), "");

  Config config{.stamp = stamp};
  read_origins(source, config);
  config.database = read_database_url(source, environment);
  source.warn_of_misspellings(source.root()["gateway"], "gateway");
  config.digest = source.root().value["gateway"]["digest"].is_true();
  source.warn_of_misspellings(source.root()["audit"], "audit");
  config.audit_keep_days = source.root().value["audit"]["keepDays"].integer();
  config.apps = read_app_settings(source, source.root()["apps"], {});
  config.limits = source.root().value["limits"];
  config.rules = read_rules(source);
  config.sign_in = read_sign_in(source, environment);
  config.rules.issuer = config.sign_in.provider ? config.sign_in.provider->issuer : "";
  config.app_servers = read_patterns(source.root().value["appServers"]);
  config.strict_pins = source.root().value["pins"]["strict"].is_true();
  read_servers(source, "", environment, config);
  for (const json::Member& system : source.root().value["systems"].object())
    read_servers(source, system.key, environment, config);
  config.models = read_models(source, environment);
  if (config.servers.empty() && config.models.empty()) {
    source.warn(source.root(), R"(no servers are listed under "mcpServers" or "servers")");
  }
  config.warnings = source.warnings();
  return config;
}

}  // namespace vitrine::cli
