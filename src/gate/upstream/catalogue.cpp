#include "gate/upstream/catalogue.hpp"

#include <fmt/core.h>

#include "async/deadline.hpp"
#include "gate/refusal.hpp"

namespace vitrine::gate {

Catalogue::Catalogue(async::Loop& loop, async::Workers& workers,
                     std::vector<ServerSettings> servers)
    : loop_(loop) {
  for (ServerSettings& settings : servers) {
    servers_.emplace_back(loop, workers, std::move(settings), [this] { listeners_.notify(); });
  }
}

std::vector<Upstream*> Catalogue::all() {
  std::vector<Upstream*> servers(servers_.size());
  std::ranges::transform(servers_, servers.begin(), [](Upstream& server) { return &server; });
  return servers;
}

Task<bool> Catalogue::await_start(std::vector<Upstream*> servers, async::Duration patience,
                                  std::stop_token stop) {
  const auto is_starting = [](const Upstream* server) {
    return server->health().state == Health::State::starting && server->health().cause.empty();
  };
  if (std::ranges::none_of(servers, is_starting)) co_return true;
  const async::Event changed(loop_);
  const async::Deadline deadline(loop_, patience, stop);
  const std::stop_callback on_stop(deadline.token(), [&] { changed.set(); });
  const auto subscription = subscribe([&] { changed.set(); });
  while (std::ranges::any_of(servers, is_starting)) {
    if (deadline.token().stop_requested()) co_return false;
    changed.reset();
    co_await changed.wait();
  }
  co_return true;
}

Upstream* Catalogue::find(std::string_view name) {
  const auto found = std::ranges::find_if(
      servers_, [&](const Upstream& server) { return server.settings().name == name; });
  return found == servers_.end() ? nullptr : &*found;
}

Upstream& Catalogue::get(std::string_view name) {
  if (Upstream* server = find(name)) return *server;
  throw Refusal(Refusal::Kind::not_found, fmt::format("There is no server named {}.", name));
}

base::Subscription Catalogue::subscribe(std::function<void()> listener) {
  return listeners_.add(std::move(listener));
}

Task<> Catalogue::stop() {
  for (Upstream& server : servers_) server.request_stop();
  for (const Upstream& server : servers_) co_await server.stopped();
}

}  // namespace vitrine::gate
