#include "gate/host_tools.hpp"

#include "gate/refusal.hpp"
#include "json/write.hpp"

namespace vitrine::gate {
namespace {

json::Raw text_content(std::string_view text) {
  return json::array({json::object({{"type", "text"}, {"text", text}})});
}

}  // namespace

void HostTools::add(std::string_view definitions, const std::map<std::string, Handler>& handlers) {
  const json::Raw app_only = json::Raw::parse(R"({"ui": {"visibility": ["app"]}})");
  for (const json::Raw& definition : json::Raw::parse(definitions).elements()) {
    const auto tool = std::make_shared<Tool>(Tool::read(definition.with("_meta", app_only), {}));
    tools_.tools.push_back(tool);
    handlers_.emplace(tool->name, handlers.at(tool->name));
  }
}

Task<json::Raw> HostTools::run(const Call& call) const {
  try {
    const json::Raw data = co_await handlers_.at(call.tool)(call);
    co_return json::object({{"content", text_content(data.text())}, {"structuredContent", data}});
  } catch (const Refusal& refusal) {
    co_return json::object({{"content", text_content(refusal.what())}, {"isError", true}});
  }
}

}  // namespace vitrine::gate
