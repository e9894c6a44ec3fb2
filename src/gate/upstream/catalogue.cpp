#include "gate/upstream/catalogue.hpp"

#include <fmt/core.h>

#include "gate/refusal.hpp"

namespace vitrine::gate {

Catalogue::Catalogue(async::Loop& loop, async::Workers& workers,
                     std::vector<ServerSettings> servers) {
  for (ServerSettings& settings : servers) {
    servers_.emplace_back(loop, workers, std::move(settings), [this] { listeners_.notify(); });
  }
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
