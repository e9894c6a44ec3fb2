#include "cli/gateway.hpp"

#include "cli/core.hpp"
#include "gateway/gateway.hpp"
#include "host/sign_ins.hpp"
#include "mcp/server/stdio.hpp"
#include "net/spawn.hpp"

namespace vitrine::cli {
namespace {

Task<> set_after(Task<> task, async::Event ended) {
  co_await std::move(task);
  ended.set();
}

Task<> run_until(async::Event ended, Core& core) {
  co_await ended.wait();
  co_await core.stop();
}

}  // namespace

void run_gateway(const ServeOptions& options) {
  async::Loop loop;
  const mcp::server::ProtocolStreams streams(loop);
  const Config config = config_for(options, net::current_environment());
  Core core(loop, {options.data, config.database}, config.servers);
  gateway::Gateway gateway(core.workshop,
                           {.digest = config.digest,
                            .web_origin = config.public_url ? config.public_url->origin() : "",
                            .exports = std::filesystem::absolute(options.data) / "exports"});
  const async::Event ended(loop);
  loop.spawn(set_after(loop.stop_signal(), ended));
  loop.spawn(
      set_after(mcp::server::serve_stdio(loop, gateway.all_servers(), streams.input(),
                                         streams.output(), std::string(host::SignIns::owner)),
                ended));
  loop.run(run_until(ended, core));
}

}  // namespace vitrine::cli
