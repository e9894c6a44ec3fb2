#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "apps/settings.hpp"
#include "gate/effect.hpp"
#include "json/raw.hpp"
#include "mcp/client/endpoint.hpp"

namespace vitrine::gate {

// One upstream server, as the config describes it.
struct ServerSettings {
  // A hash of the command line and folder, or of the URL. What a user allowed one server must not
  // pass to another that is later given its name.
  std::string fingerprint() const;
  // The values of its environment and headers that may be secrets.
  std::vector<std::string> secrets() const;

  std::string name;
  mcp::Endpoint endpoint;
  // If this is not empty the server is listed but never started, and this says why.
  std::string disabled_because;
  bool is_turned_off = false;  // Disabled by choice, and not for a fault.
  bool is_watched = false;     // Under development: its cards follow its files.
  // By tool name. These win over the tools' own annotations.
  std::map<std::string, Effect, std::less<>> effects;
  // The tools whose calls from an outside host wait for the user.
  std::set<std::string, std::less<>> confirmed;
  std::chrono::milliseconds start_timeout = std::chrono::seconds(60);
  // How long a call may go without a result or progress.
  std::chrono::milliseconds call_timeout = std::chrono::seconds(300);
  apps::Settings apps;
  // If set, this may rewrite each tool in a listing, and add warnings. Any thread may
  // call it.
  std::function<void(std::vector<json::Raw>& tools, std::vector<std::string>& warnings)> amend;
};

}  // namespace vitrine::gate
