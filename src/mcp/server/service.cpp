#include "mcp/server/service.hpp"

#include "mcp/protocol.hpp"

namespace vitrine::mcp::server {

// A modern client says the same with each request.
Capabilities Capabilities::of(json::Raw declared) {
  thread_local std::pair<std::string, Capabilities> last;
  auto& [text, found] = last;
  if (text != declared.text()) {
    const json::Value all = declared.value();
    const json::Value& modes = all["elicitation"];
    const bool takes_urls = modes.find("url") != nullptr;
    found = {.shows_apps = all["extensions"][ui_extension]["mimeTypes"].lists(ui_mime_type),
             .takes_tasks = all["extensions"][tasks_extension].is_object(),
             // A client that names no mode has forms.
             .takes_forms = modes.find("form") || (modes.is_object() && !takes_urls),
             .takes_urls = takes_urls};
    text = declared.size() < json::Raw::large_bytes ? declared.text() : "";
  }
  Capabilities capabilities = found;
  capabilities.declared = std::move(declared);
  return capabilities;
}

}  // namespace vitrine::mcp::server
