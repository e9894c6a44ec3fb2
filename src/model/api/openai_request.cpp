#include <fmt/core.h>

#include "json/write.hpp"
#include "model/api/history.hpp"
#include "model/api/request.hpp"
#include "net/url.hpp"

namespace vitrine::model {
namespace {

json::Raw finish_with_kept(json::ObjectWriter& writer, const json::Raw& kept) {
  for (const auto& [key, value] : kept.members()) writer.add(key, value);
  return writer.finish();
}

json::Raw user_message(const Entry& entry) {
  const std::string& text = entry.said.text;
  if (entry.images.empty()) return json::object({{"role", "user"}, {"content", text}});
  json::ArrayWriter parts;
  if (!text.empty()) parts.add(json::object({{"type", "text"}, {"text", text}}));
  for (const Image& image : entry.images) {
    const std::string url = fmt::format("data:{};base64,{}", image.mime_type, image.base64);
    parts.add(json::object({{"type", "image_url"}, {"image_url", json::object({{"url", url}})}}));
  }
  return json::object({{"role", "user"}, {"content", parts.finish()}});
}

json::Raw tool_call(const ToolCall& call) {
  json::ObjectWriter writer;
  writer.add("id", call.id).add("type", "function");
  writer.add("function", json::object({{"name", call.name}, {"arguments", call.arguments}}));
  return finish_with_kept(writer, call.kept);
}

json::Raw assistant_message(const Reply& reply) {
  json::ObjectWriter writer;
  writer.add("role", "assistant");
  writer.add("content", reply.text.empty() ? json::Item(nullptr) : json::Item(reply.text));
  if (!reply.calls.empty()) writer.add("tool_calls", json::array_of(reply.calls, tool_call));
  return finish_with_kept(writer, reply.kept);
}

json::Raw messages_of(const Settings& settings, const Prompt& prompt) {
  json::ArrayWriter messages;
  if (!prompt.system.empty()) {
    messages.add(json::object({{"role", "system"}, {"content", prompt.system}}));
  }
  for (const Entry& entry : sendable(prompt.entries, settings.takes_images)) {
    messages.add(entry.from_model ? assistant_message(entry.said) : user_message(entry));
    for (std::size_t i = 0; i < entry.results.size(); ++i) {
      messages.add(json::object({{"role", "tool"},
                                 {"tool_call_id", entry.said.calls[i].id},
                                 {"content", entry.results[i].text}}));
    }
  }
  return messages.finish();
}

json::Raw tool_entry(const Tool& tool) {
  const json::Raw function = json::object(
      {{"name", tool.name}, {"description", tool.description}, {"parameters", tool.input_schema}});
  return json::object({{"type", "function"}, {"function", function}});
}

}  // namespace

net::HttpCall openai_request(const Settings& settings, const Prompt& prompt, Dialect dialect) {
  const auto url = net::Url::parse(settings.base_url);
  if (url && url->host == "api.openai.com") dialect.max_completion_tokens = true;

  json::ObjectWriter body;
  body.add("model", settings.model).add("stream", true);
  if (dialect.stream_options) body.add("stream_options", json::object({{"include_usage", true}}));
  body.add(dialect.max_completion_tokens ? "max_completion_tokens" : "max_tokens",
           settings.max_output_tokens);
  if (!prompt.tools.empty()) body.add("tools", json::array_of(prompt.tools, tool_entry));
  body.add("messages", messages_of(settings, prompt));

  net::Headers headers = {{"Content-Type", "application/json"}};
  if (!settings.api_key.empty())
    headers.emplace_back("Authorization", "Bearer " + settings.api_key);
  return {"POST", endpoint_url(settings.base_url, "/chat/completions"), std::move(headers),
          std::string(body.finish().text())};
}

}  // namespace vitrine::model
