#include "cli/serve.hpp"

#include <cstdio>
#include <span>

#include "base/crypto.hpp"
#include "base/log.hpp"
#include "cli/config/config.hpp"
#include "cli/models.hpp"
#include "cli/servers.hpp"
#include "host/web_host.hpp"
#include "net/spawn.hpp"
#include "store/sqlite.hpp"

namespace vitrine::cli {
namespace {

// For checks and parsing. A slow one then holds up neither the loop nor every other.
constexpr std::size_t worker_threads = 4;

std::string sign_in_token(const net::Environment& environment) {
  const auto set = environment.find("VITRINE_TOKEN");
  return set == environment.end() || set->second.empty() ? base::random_id() : set->second;
}

std::string own_origin(const std::string& host, std::uint16_t port) {
  if (host == "0.0.0.0" || host == "::") return fmt::format("http://127.0.0.1:{}", port);
  const bool is_ipv6 = host.find(':') != std::string::npos;
  return fmt::format("http://{}:{}", is_ipv6 ? '[' + host + ']' : host, port);
}

Task<> run_until(Task<> stop_signal, host::Services services) {
  co_await std::move(stop_signal);
  log::info("Stopping");
  co_await services.dialogue.leave();
  co_await services.gate.stop();
  co_await services.catalogue.stop();
}

}  // namespace

void serve(const ServeOptions& options) {
  const net::Environment environment = net::current_environment();
  const Config config =
      options.config.empty() ? Config() : load_config(options.config, environment);
  for (const std::string& warning : config.warnings) log::warning("{}", warning);
  std::vector<gate::ServerSettings> servers = all_servers(config.servers, options);
  for (auto& added : std::span(servers).subspan(config.servers.size())) added.apps = config.apps;
  if (servers.empty())
    log::warning("There are no servers. Pass --config FILE, --demo or -- COMMAND.");
  if (!net::is_loopback(options.host) && !config.sandbox_url) {
    log::warning("Browsers on other machines need publicUrl and sandboxUrl in the config.");
  }
  std::vector<model::Settings> models = all_models(config.models, options.model, environment);
  const std::string token = sign_in_token(environment);

  async::Loop loop;
  net::HttpServer http(
      loop,
      {.host = options.host, .port = options.port, .max_body_bytes = host::max_request_bytes});
  async::Workers workers(loop, worker_threads);
  store::Database database(
      loop, [&] { return store::open_sqlite(options.data, store::IfMissing::create); });
  gate::Catalogue catalogue(loop, workers, std::move(servers));
  gate::Gate gate(loop, workers, database, catalogue);
  chat::Conversations conversations(database, gate);
  chat::SavedViews saved_views(workers, database, catalogue, conversations);
  chat::Dialogue dialogue({loop, workers, database, catalogue, gate}, std::move(models));
  const host::Services services{loop, workers,       database, catalogue,
                                gate, conversations, dialogue, saved_views};
  host::WebHost web(services,
                    {options.host, config.public_url, config.sandbox_url, config.wildcard_domain},
                    token);
  http.serve([&web](const net::HttpRequest& request) { return web.handle(request); });

  Task<> stop_signal = loop.stop_signal();
  log::info("Data is in {}", std::filesystem::absolute(options.data).string());
  if (config.public_url) log::info("Listening on {}", own_origin(options.host, http.port()));
  fmt::print(
      "Vitrine ready: {}/?token={}\n",
      config.public_url ? config.public_url->origin() : own_origin(options.host, http.port()),
      net::percent_encode(token));
  std::fflush(stdout);
  loop.run(run_until(std::move(stop_signal), services));
}

}  // namespace vitrine::cli
