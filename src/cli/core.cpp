#include "cli/core.hpp"

#include <span>

#include "base/log.hpp"
#include "chat/screen_support.hpp"
#include "chat/turns/model_tools.hpp"
#include "cli/servers.hpp"

namespace vitrine::cli {
namespace {

// For checks and parsing. A slow one then holds up neither the loop nor every other.
constexpr std::size_t worker_threads = 4;

}  // namespace

Config config_for(const ServeOptions& options, const net::Environment& environment) {
  Config config = options.config.empty() ? Config() : load_config(options.config, environment);
  for (const std::string& warning : config.warnings) log::warning("{}", warning);
  const std::size_t configured = config.servers.size();
  config.servers = all_servers(std::move(config.servers), options);
  for (auto& added : std::span(config.servers).subspan(configured)) added.apps = config.apps;
  if (config.servers.empty())
    log::warning("There are no servers. Pass --config FILE, --demo or -- COMMAND.");
  return config;
}

Core::Core(async::Loop& loop, const StoreLocation& location,
           std::vector<gate::ServerSettings> servers)
    : workers(loop, worker_threads),
      database(loop, [&] { return location.connect(store::IfMissing::create); }),
      catalogue(loop, workers, std::move(servers)),
      gate(loop, workers, database, catalogue),
      conversations(database, gate),
      saved_views(workers, database, catalogue, conversations),
      workshop{loop, workers, database, catalogue, gate} {
  chat::add_screen_tools(workshop, saved_views);
  chat::add_model_tools(workshop);
  log::info("Data is in {}", location.description());
}

Task<> Core::stop() {
  co_await gate.stop();
  co_await catalogue.stop();
}

}  // namespace vitrine::cli
