#include "server.hpp"

#include <thread>

namespace conformance {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using vitrine::Content;
using vitrine::Context;
using vitrine::Json;
using vitrine::Server;

// The suite looks at neither, so each is only its format's signature.
const std::string png = "\x89PNG\r\n\x1a\n";
const std::string wav = "RIFF\4\0\0\0WAVE"s;

struct Two {
  std::string arg1;
  std::string arg2;
};
void describe(vitrine::Fields<Two>& fields) {
  fields.add("arg1", &Two::arg1, {.description = "The first"});
  fields.add("arg2", &Two::arg2, {.description = "The second"});
}

struct Embedding {
  std::string uri;
};
void describe(vitrine::Fields<Embedding>& fields) {
  fields.add("resourceUri", &Embedding::uri);
}

struct Item {
  std::string id;
};
void describe(vitrine::Fields<Item>& fields) {
  fields.add("id", &Item::id);
}

std::string log_thrice(Context& context) {
  for (const char* step : {"started", "processing data", "completed"}) {
    context.log(vitrine::LogLevel::info, "Tool execution "s + step);
    std::this_thread::sleep_for(50ms);
  }
  return "Logged.";
}

std::string report_progress(Context& context) {
  for (const int done : {0, 50, 100}) {
    context.progress(done, 100);
    std::this_thread::sleep_for(50ms);
  }
  return "Done.";
}

void add_tools(Server& server) {
  const Content image = Content::image(png, "image/png");
  const Content note = Content::resource("test://embedded-resource", "text/plain", "A note.");
  const auto add_content = [&](const std::string& name, const std::vector<Content>& content) {
    add_tool(server, name, [content] { return content; });
  };
  add_content("test_image_content", {image});
  add_content("test_audio_content", {Content::audio(wav, "audio/wav")});
  add_content("test_embedded_resource", {note});
  add_content("test_multiple_content_types", {Content::text("Three kinds:"), image, note});
  add_tool(server, "test_simple_text", [] { return "Some text."; });
  add_tool(server, "test_error_handling", []() -> vitrine::Result<std::string> {
    return vitrine::tool_error("It always fails.");
  });
  add_tool(server, "test_tool_with_logging", log_thrice);
  add_tool(server, "test_logging_tool", log_thrice);
  add_tool(server, "test_tool_with_progress", report_progress);

  add_tool(server, "test_trigger_tool_change", [&server] {
    if (!server.remove_tool("sometimes")) add_tool(server, "sometimes", [] { return "Here."; });
    return "Changed.";
  });
  add_tool(server, "test_trigger_prompt_change", [&server] {
    if (!server.remove_prompt("sometimes")) {
      server.prompt({.name = "sometimes", .description = "Comes and goes"}, [] { return "Here."; });
    }
    return "Changed.";
  });
}

void add_raw_tools(Server& server) {
  const auto add_echo = [&](const std::string& name, std::string_view schema) {
    server.tool({.name = name, .description = "Echoes", .input_schema = Json::parse(schema)},
                [](const Json& arguments) { return arguments; });
  };
  add_echo("json_schema_2020_12_tool", R"({
    "$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object",
    "$defs": {"address": {"$anchor": "addressDef", "type": "object"}},
    "properties": {"address": {"$ref": "#/$defs/address"}, "phone": {}, "email": {}, "by": {}},
    "allOf": [{"anyOf": [{"required": ["phone"]}, {"required": ["email"]}]}],
    "if": {"properties": {"by": {"const": "phone"}}, "required": ["by"]},
    "then": {"required": ["phone"]}, "else": {"required": ["email"]},
    "additionalProperties": false})");
  add_echo("test_custom_header", R"({"type": "object",
    "properties": {"region": {"type": "string", "x-mcp-header": "Region"}}})");
}

void add_resources(Server& server) {
  server.resource({.uri = "test://static-text", .name = "text", .description = "Text"},
                  [] { return "Some text."; });
  server.resource({.uri = "test://watched-resource", .name = "watched", .description = "Watched"},
                  [] { return "More text."; });
  server.resource({.uri = "test://static-binary",
                   .name = "binary",
                   .description = "Bytes",
                   .mime_type = "image/png",
                   .binary = true},
                  [] { return png; });
  server.resource({.uri = "test://template/{id}/data", .name = "item", .description = "By id"},
                  [](const Item& item) { return item; });
}

void add_prompts(Server& server) {
  server.prompt({.name = "test_simple_prompt", .description = "Plain"},
                [] { return "Say hello."; });
  server.prompt({.name = "test_prompt_with_arguments",
                 .description = "With arguments",
                 .complete = [](const vitrine::Typing& in) { return std::vector{in.text + "k"}; }},
                [](const Two& in) { return "Compare " + in.arg1 + " with " + in.arg2 + "."; });
  server.prompt({.name = "test_prompt_with_embedded_resource", .description = "With a resource"},
                [](const Embedding& in) {
                  return std::vector{Content::resource(in.uri, "text/plain", "A note."),
                                     Content::text("Sum it up.")};
                });
  server.prompt({.name = "test_prompt_with_image", .description = "With an image"}, [] {
    return std::vector{Content::image(png, "image/png"), Content::text("Describe it.")};
  });
}

}  // namespace
}  // namespace conformance

int main(int argc, char** argv) {
  vitrine::Server server({.name = "conformance", .version = "1.0"});
  conformance::add_tools(server);
  conformance::add_raw_tools(server);
  conformance::add_resources(server);
  conformance::add_prompts(server);
  conformance::add_asking(server);
  return vitrine::run(server, argc, argv);
}
