#include "cli/gateway.hpp"

#include "base/defer.hpp"
#include "base/log.hpp"
#include "calls/large_calls.hpp"
#include "calls/left_jobs.hpp"
#include "cli/reload.hpp"
#include "cli/side_page.hpp"
#include "gateway/gateway.hpp"
#include "mcp/server/stdio.hpp"
#include "net/spawn.hpp"

namespace vitrine::cli {
namespace {

Task<> set_after(Task<> task, async::Event ended) {
  const base::Defer set([&] { ended.set(); });
  co_await std::move(task);
}

Task<> audit_dropped(calls::Gate& gate, const access::Access& access, std::string beginning,
                     std::string cause) {
  try {
    co_await calls::large_calls::audit_from_outside(gate, access, "", beginning,
                                                    reasons::text(cause));
  } catch (const store::StoreError& error) {
    log::error("Cannot record a refusal: {}", error.what());
  }
}

Task<> relay_until(Task<> stop_signal, Core& core, gateway::Gateway& gateway, access::Place wanted,
                   const mcp::server::ProtocolStreams& streams) {
  async::Loop& loop = core.services.loop;
  const access::Access access = co_await core.authority.choose(std::string(access::owner), wanted);
  access.required();
  const async::Event ended(loop);
  loop.spawn(set_after(std::move(stop_signal), ended));
  loop.spawn(set_after(
      mcp::server::serve_stdio(
          loop, gateway.all_servers(access), streams.input(), streams.output(), access.user(),
          &limits::stop_time, std::bind_front(audit_dropped, std::ref(core.services.gate), access)),
      ended));
  co_await ended.wait();
  co_await core.stop();
  // The last results may still be on their way to the host, if it is there to read them.
  const async::Event written(loop);
  co_await async::sleep(loop, std::chrono::milliseconds(10));
  loop.spawn(set_after(streams.output().flush(), written));
  co_await written.wait_for(std::chrono::seconds(2));
}

}  // namespace

void run_gateway(const ServeOptions& options) {
  async::Loop loop;
  const mcp::server::ProtocolStreams streams(loop);
  const config::Config config = config_for(options, net::current_environment());
  Core core(loop, {options.data, config.database}, config);
  gateway::Options serving =
      core.gateway_options(config, config.public_url ? config.public_url->origin() : "");
  serving.exports = std::filesystem::absolute(options.data) / "exports";
  SidePage page(core);
  if (!config.public_url) serving.link_to = std::bind_front(&SidePage::link_to, &page);
  gateway::Gateway gateway(core.services, serving);
  const auto apply = [&](const config::Config& next) {
    gateway.set_digest(next.digest);
    core.configure(next);
  };
  loop.spawn(calls::take_up_left_jobs(core.services));
  loop.spawn(follow_config(core, options, config, {apply, [](const std::string&) {}}));
  loop.run(
      relay_until(loop.stop_signal(), core, gateway, {options.profile, options.system}, streams));
}

}  // namespace vitrine::cli
