#include "auth/reach.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "net/url.hpp"

namespace vitrine::auth {
namespace {

// IPv6. An IPv4 address is mapped into it.
using Address = std::array<unsigned char, 16>;

std::optional<Address> parse_address(const std::string& text) {
  Address address{};
  if (inet_pton(AF_INET6, text.c_str(), address.data()) == 1) return address;
  // Unlike inet_pton, this reads 0x7f.1, 0177.0.0.1 and 2130706433, as resolvers and browsers do.
  in_addr short_address{};
  if (inet_aton(text.c_str(), &short_address) == 0) return std::nullopt;
  address = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
  std::copy_n(reinterpret_cast<unsigned char*>(&short_address), 4, &address[12]);
  return address;
}

bool is_within(const Address& address, const std::string& network, std::size_t bits) {
  const Address start = *parse_address(network);
  if (network.find(':') == std::string::npos) bits += 96;
  for (std::size_t bit = 0; bit < bits; ++bit) {
    if (((address[bit / 8] ^ start[bit / 8]) & (0x80 >> bit % 8)) != 0) return false;
  }
  return true;
}

struct Range {
  const char* network;
  std::size_t bits;
  Zone zone;
};

// The first that matches counts, and what none matches is special.
constexpr auto ranges = std::to_array<Range>({
    // Metadata services outside the link-local range: Alibaba, Azure, AWS, Google.
    {"100.100.100.200", 32, Zone::special},
    {"168.63.129.16", 32, Zone::special},
    {"fd00:ec2::", 32, Zone::special},
    {"fd20:ce::254", 128, Zone::special},

    {"127.0.0.0", 8, Zone::loopback},
    {"10.0.0.0", 8, Zone::private_network},
    {"100.64.0.0", 10, Zone::private_network},
    {"172.16.0.0", 12, Zone::private_network},
    {"192.168.0.0", 16, Zone::private_network},
    {"198.18.0.0", 15, Zone::private_network},
    {"0.0.0.0", 8, Zone::special},
    {"169.254.0.0", 16, Zone::special},
    {"192.0.0.0", 24, Zone::special},
    {"192.0.2.0", 24, Zone::special},
    {"192.88.99.0", 24, Zone::special},
    {"198.51.100.0", 24, Zone::special},
    {"203.0.113.0", 24, Zone::special},
    {"224.0.0.0", 3, Zone::special},
    {"0.0.0.0", 0, Zone::internet},

    {"::1", 128, Zone::loopback},
    {"fc00::", 7, Zone::private_network},
    {"2001::", 23, Zone::special},  // Teredo, among others.
    {"2001:db8::", 32, Zone::special},
    {"2002::", 16, Zone::special},  // 6to4.
    {"3fff::", 20, Zone::special},
    {"2000::", 3, Zone::internet},
});

Zone zone_of_address(Address address) {
  // NAT64 leads to the IPv4 address in its last four bytes.
  if (is_within(address, "64:ff9b::", 96)) {
    std::copy_n(parse_address("0.0.0.0")->begin(), 12, address.begin());
    return zone_of_address(address) == Zone::internet ? Zone::internet : Zone::special;
  }
  for (const Range& range : ranges) {
    if (is_within(address, range.network, range.bits)) return range.zone;
  }
  return Zone::special;
}

// Refuses what libcurl and a browser could read as different hosts.
bool is_plain(std::string_view url, const std::string& scheme) {
  const std::string start = scheme + "://";
  if (!base::lowercase(url).starts_with(start)) return false;
  url.remove_prefix(start.size());
  const std::string_view authority = url.substr(0, url.find_first_of("/?"));
  return !authority.empty() && authority.find_first_of("@%") == std::string_view::npos &&
         std::ranges::all_of(url, [](char c) { return c > ' ' && c < 0x7f; }) &&
         url.find_first_of("\\#") == std::string_view::npos;
}

}  // namespace

std::optional<Zone> zone_of(std::string_view host) {
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host.ends_with('.')) host.remove_suffix(1);
  const std::string name = base::lowercase(host.substr(0, host.find('%')));
  if (name == "localhost" || name.ends_with(".localhost")) return Zone::loopback;
  const auto address = parse_address(name);
  return address ? std::optional(zone_of_address(*address)) : std::nullopt;
}

bool may_reach(Zone from, Zone to) {
  return to != Zone::special && to <= from;
}

Failure out_of_reach(std::string_view host) {
  return Failure(fmt::format(
      "The sign-in leads to {}, which is a reserved address or more private than the server that "
      "named it. Vitrine does not go there.",
      base::abbreviate(host, 100)));
}

void check_url(std::string_view url, Zone from) {
  constexpr std::size_t max_url_bytes = 8192;
  const auto parsed = url.size() <= max_url_bytes ? net::Url::parse(url) : std::nullopt;
  if (!parsed || !is_plain(url, parsed->scheme)) {
    throw Failure(
        "The sign-in leads to an address that is not a plain https URL, without a user name or a "
        "fragment.");
  }
  if (!may_reach(from, zone_of(parsed->host).value_or(Zone::internet))) {
    throw out_of_reach(parsed->host);
  }
  if (parsed->scheme != "https" && !net::is_loopback(parsed->host)) {
    throw Failure(fmt::format("A sign-in needs https, and {} does not use it.",
                              base::abbreviate(parsed->origin(), 100)));
  }
}

}  // namespace vitrine::auth
