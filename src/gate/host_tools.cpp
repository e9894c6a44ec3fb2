#include "gate/host_tools.hpp"

#include "gate/refusal.hpp"
#include "json/write.hpp"

namespace vitrine::gate {
namespace {

json::Raw text_content(std::string_view text) {
  return json::array({json::object({{"type", "text"}, {"text", text}})});
}

}  // namespace

json::Raw data_result(const json::Raw& data) {
  return json::object({{"content", text_content(data.text())}, {"structuredContent", data}});
}

void HostTools::add(Origin open_to, std::string_view definitions,
                    const std::map<std::string, Handler>& handlers) {
  const json::Raw meta =
      json::object({{"ui", json::object({{"visibility", json::array({base::name_of(open_to)})}})}});
  for (const json::Raw& definition : json::Raw::parse(definitions).elements()) {
    const auto tool = std::make_shared<Tool>(Tool::read(definition.with("_meta", meta), {}));
    tools_.tools.push_back(tool);
    handlers_.emplace(tool->name, handlers.at(tool->name));
  }
}

Task<json::Raw> HostTools::run(const Call& call, std::stop_token stop) const {
  try {
    co_return co_await handlers_.at(call.tool)(call, std::move(stop));
  } catch (const Refusal& refusal) {
    co_return json::object({{"content", text_content(refusal.what())}, {"isError", true}});
  }
}

}  // namespace vitrine::gate
