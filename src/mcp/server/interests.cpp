#include "mcp/server/interests.hpp"

#include <fmt/core.h>

#include "json/write.hpp"
#include "mcp/protocol.hpp"
#include "mcp/server/dispatch.hpp"

namespace vitrine::mcp::server {
namespace {

constexpr std::size_t max_watched = 1000;
constexpr std::size_t max_uri_bytes = 8000;

constexpr auto lists = std::to_array<std::pair<Notice::Kind, std::string_view>>(
    {{Notice::Kind::tools, "tools"},
     {Notice::Kind::resources, "resources"},
     {Notice::Kind::prompts, "prompts"}});

}  // namespace

bool Interests::offers(std::string_view capability, std::string_view feature) const {
  return service_.identity().capabilities[capability][feature].text() == "true";
}

json::Raw Interests::want(const json::Value& filter) {
  json::ObjectWriter granted;
  for (const auto& [kind, name] : lists) {
    const std::string key = fmt::format("{}ListChanged", name);
    if (!filter[key].is_true() || !offers(name, "listChanged")) continue;
    lists_.emplace(kind, name);
    granted.add(key, true);
  }
  if (const json::Value& uris = filter["resourceSubscriptions"];
      uris.is_array() && offers("resources", "subscribe")) {
    for (const json::Value& uri : uris.array()) watch(uri.string());
    granted.add("resourceSubscriptions", uris);
  }
  return granted.finish();
}

void Interests::want_all_lists() {
  for (const auto& [kind, name] : lists) {
    if (offers(name, "listChanged")) lists_.emplace(kind, name);
  }
}

void Interests::watch(const std::string& uri) {
  if (!offers("resources", "subscribe")) throw method_not_found("resources/subscribe");
  if (watched_.contains(uri)) return;
  if (uri.empty() || uri.size() > max_uri_bytes || watched_.size() >= max_watched) {
    throw RpcError(error_code::invalid_params,
                   fmt::format("A client may watch {} resources, each by a URI of 1 to {} bytes.",
                               max_watched, max_uri_bytes));
  }
  watched_.emplace(uri, service_.watch(uri));
}

// An update may name a part of what was subscribed to.
bool Interests::is_watched(const std::string& uri) const {
  return std::ranges::any_of(watched_, [&](const auto& entry) {
    const std::string& whole = entry.first;
    return uri.starts_with(whole) && (uri.size() == whole.size() || whole.ends_with('/') ||
                                      uri[whole.size()] == '/' || uri[whole.size()] == '#');
  });
}

json::Raw Interests::notification_for(const Notice& notice, const json::Raw& subscription) const {
  std::string method = "notifications/resources/updated";
  if (const auto list = lists_.find(notice.kind); list != lists_.end()) {
    method = fmt::format("notifications/{}/list_changed", list->second);
  } else if (notice.kind != Notice::Kind::resource_updated ||
             !is_watched(notice.params["uri"].value().string())) {
    return {};
  }
  if (subscription.is_null()) return make_notification(method, notice.params);
  return make_notification(
      method, notice.params.with("_meta",
                                 notice.params["_meta"].with(meta::subscription_id, subscription)));
}

}  // namespace vitrine::mcp::server
