#pragma once

#include <map>

#include "mcp/server/service.hpp"

namespace vitrine::mcp::server {

// Which changes one client wants to hear of, among those that the service announces.
class Interests {
 public:
  explicit Interests(Service& service) : service_(service) {}

  // Takes the filter of `subscriptions/listen`, and returns the part of it that is granted.
  json::Raw want(const json::Value& filter);
  void want_all_lists();

  // Throws RpcError if the service has no such updates, or the client watches too many.
  void watch(const std::string& uri);
  void unwatch(const std::string& uri) { watched_.erase(uri); }

  // Null if the client does not want it. The legacy era has no `subscription` id.
  json::Raw notification_for(const Notice& notice, const json::Raw& subscription = {}) const;

 private:
  bool is_watched(const std::string& uri) const;
  bool offers(std::string_view capability, std::string_view feature) const;

  Service& service_;
  std::map<Notice::Kind, std::string_view> lists_;
  std::map<std::string, std::shared_ptr<void>> watched_;
};

}  // namespace vitrine::mcp::server
