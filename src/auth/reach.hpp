#pragma once

#include <optional>
#include <string_view>

#include "auth/failure.hpp"

// Where a server may send us. It can name addresses as public as its own, or more so.
namespace vitrine::auth {

enum class Zone {
  internet,
  private_network,
  loopback,
  // Link-local, multicast, reserved, and the metadata services of clouds. Nobody may name these.
  special,
};

// The zone of an IP address in any spelling, or of `localhost`. Nothing for a name, which is not
// looked up.
std::optional<Zone> zone_of(std::string_view host);

// What the config names may be anywhere.
inline constexpr Zone configured = Zone::loopback;

bool may_reach(Zone from, Zone to);

Failure out_of_reach(std::string_view host);

// Throws Failure unless the URL is https (or http on loopback), holds no credentials, and as far as
// its text shows is in reach. The address behind a name is checked when it is connected to.
void check_url(std::string_view url, Zone from);

}  // namespace vitrine::auth
