// Three parts: the domains that an app declares, a line each; those that the operator allows, if
// any; and an address that the app loads.

#include "apps/csp.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "fuzz.hpp"

namespace vitrine {
namespace {

using fuzz::require;

// Its domains go into the most directives.
constexpr std::size_t list = 1;
constexpr std::string_view key = apps::Csp::keys[list];

json::Value declaration(std::string_view lines) {
  json::Array domains;
  for (const std::string_view line : base::split(lines, '\n'))
    domains.emplace_back(std::string(line));
  return json::Value(json::Object{{std::string(key), json::Value(std::move(domains))}});
}

void check_header(const apps::Csp& csp) {
  const auto is_plain = [](char c) { return c > ' ' && c <= '~'; };
  for (const std::string& domain : csp.domains[list]) {
    require(std::ranges::all_of(domain, is_plain) && !fuzz::has_any(domain, "'\",;"),
            "a domain holds no space, quote, comma or semicolon");
    require(domain != "*" && !domain.ends_with(':') && !domain.ends_with("//*"),
            "a domain is not every host");
    require(apps::is_csp_source(domain), "a domain in the header is one that could be declared");
  }
  static const std::string bare = apps::Csp::of({}, {}).header;
  require(std::ranges::count(csp.header, ';') == std::ranges::count(bare, ';'),
          "domains add no directive");
}

}  // namespace

void fuzz_csp(std::string_view input) {
  const json::Value declared = declaration(fuzz::take_part(input));
  const json::Value allowed = declaration(fuzz::take_part(input));

  const auto open = apps::Csp::of(declared, {});
  check_header(open);
  const auto narrowed = apps::Csp::of(declared, {.allowed_domains = allowed[key].strings()});
  check_header(narrowed);
  require(narrowed.domains[list].size() <= 100, "a list is within the limit");
  require(apps::Csp::of(declared, {.allowed_domains = std::vector<std::string>()})
              .domains[list]
              .empty(),
          "an empty allowedDomains admits nothing");

  // A domain with no scheme takes the operator's, which may be one that it would not admit itself.
  const auto has_scheme = [](const std::string& domain) { return domain.starts_with("https://"); };
  const bool is_comparable =
      open.dropped.empty() && std::ranges::all_of(open.domains[list], has_scheme);
  require(!narrowed.admits(key, input) || open.admits(key, input) || !is_comparable,
          "allowedDomains never widens what an app declared");
}

}  // namespace vitrine
