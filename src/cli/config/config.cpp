#include "cli/config/config.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "cli/config/config_file.hpp"
#include "cli/config/endpoint.hpp"
#include "cli/config/unusable.hpp"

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

bool is_usable_name(const std::string& name) {
  return !base::trim(name).empty() && base::escape_controls(name) == name;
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

void read_seconds(const json::Value& value, std::chrono::milliseconds& duration) {
  if (const auto seconds = value.real()) {
    duration =
        std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>(*seconds));
  }
}

void read_tool_settings(ConfigFile& file, const Setting& tools, gate::ServerSettings& server) {
  for (const auto& [name, tool] : tools.value.object()) {
    file.warn_of_misspellings(tools[name], "tool");
    const std::string& effect = tool["effect"].string();
    if (effect == "read") server.effects[name] = gate::Effect::read;
    if (effect == "write") server.effects[name] = gate::Effect::write;
    if (effect == "destructive") server.effects[name] = gate::Effect::destructive;
  }
}

gate::ServerSettings read_server(ConfigFile& file, const Entry& entry,
                                 const net::Environment& environment) {
  const Setting& setting = entry.setting;
  gate::ServerSettings server{.name = entry.name, .endpoint = endpoint_as_written(setting.value)};
  if (!entry.is_on()) {
    server.disabled_because =
        fmt::format("It is turned off in the config. To use it, remove \"{}\" at {}.",
                    entry.off_switch(), file.place(setting[entry.off_switch()]));
    return server;
  }
  file.warn_of_misspellings(setting, "server");
  read_seconds(setting.value["startTimeoutSeconds"], server.start_timeout);
  read_seconds(setting.value["callTimeoutSeconds"], server.call_timeout);
  read_tool_settings(file, setting["toolSettings"], server);
  try {
    server.endpoint = read_endpoint(file, setting, environment);
  } catch (const Unusable& unusable) {
    server.disabled_because = unusable.what();
  }
  return server;
}

std::optional<net::Url> read_origin(const ConfigFile& file, const Setting& setting) {
  if (setting.value.is_null()) return std::nullopt;
  // An origin goes into headers and policies, where other characters have a meaning.
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) ||
           std::string_view(":/.-_[]").find(static_cast<char>(c)) != std::string_view::npos;
  };
  const std::string_view text = base::trim(setting.value.string());
  auto url = net::Url::parse(text);
  if (!url || url->path != "/" || !std::ranges::all_of(text, is_plain)) {
    file.refuse(setting, "expected an origin with no path, such as https://vitrine.example.com");
  }
  return url;
}

void read_origins(const ConfigFile& file, Config& config) {
  const Setting root = file.root();
  config.public_url = read_origin(file, root["publicUrl"]);
  config.sandbox_url = read_origin(file, root["sandboxUrl"]);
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
}

}  // namespace

Config load_config(const std::filesystem::path& file, const net::Environment& environment) {
  ConfigFile source(file);
  source.warn_of_misspellings(source.root(), "");

  Config config;
  read_origins(source, config);
  for (const Entry& entry : with_distinct_names(source, entries_of(source.root()))) {
    config.servers.push_back(read_server(source, entry, environment));
  }
  if (config.servers.empty()) {
    source.warn(source.root(), R"(no servers are listed under "mcpServers" or "servers")");
  }
  config.warnings = source.warnings();
  return config;
}

}  // namespace vitrine::cli
