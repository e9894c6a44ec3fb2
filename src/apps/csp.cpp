#include "apps/csp.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace vitrine::apps {
namespace {

bool made_of(std::string_view text, std::string_view allowed) {
  return !text.empty() && text.find_first_not_of(allowed) == std::string_view::npos;
}

// `always`, then the valid sources in the list.
std::string sources(std::string_view always, const json::Value& declared) {
  std::string joined(always);
  for (const json::Value& source : declared.array()) {
    if (is_csp_source(source.string())) joined.append(" ").append(source.string());
  }
  return joined.empty() ? "'none'" : std::string(base::trim(joined));
}

}  // namespace

bool is_csp_source(std::string_view text) {
  const std::string lower = base::lowercase(text);
  std::string_view rest = lower;
  for (const std::string_view scheme : {"https://", "http://", "wss://", "ws://"}) {
    if (!rest.starts_with(scheme)) continue;
    rest.remove_prefix(scheme.size());
    break;
  }
  if (const auto slash = rest.find('/'); slash != std::string_view::npos) {
    if (!made_of(rest.substr(slash), "abcdefghijklmnopqrstuvwxyz0123456789-._~%@+/")) return false;
    rest = rest.substr(0, slash);
  }
  if (const auto colon = rest.find(':'); colon != std::string_view::npos) {
    const std::string_view port = rest.substr(colon + 1);
    if (port != "*" && !made_of(port, "0123456789")) return false;
    rest = rest.substr(0, colon);
  }
  const bool wildcard = rest.starts_with("*.");
  const auto labels = base::split(rest.substr(wildcard ? 2 : 0), '.');
  if (wildcard && labels.size() < 2) return false;  // *.com is as good as *.
  return std::ranges::all_of(labels, [](std::string_view label) {
    return made_of(label, "abcdefghijklmnopqrstuvwxyz0123456789-");
  });
}

std::string content_security_policy(const json::Value& csp) {
  const json::Value& resources = csp["resourceDomains"];
  return fmt::format(
      "default-src 'none'; script-src {0}; style-src {0}; img-src {1}; media-src {1}; font-src "
      "{2}; "
      "connect-src {3}; frame-src {4}; base-uri {5}; object-src 'none'; form-action 'none'",
      sources("'unsafe-inline'", resources), sources("data:", resources), sources("", resources),
      sources("", csp["connectDomains"]), sources("", csp["frameDomains"]),
      sources("", csp["baseUriDomains"]));
}

}  // namespace vitrine::apps
