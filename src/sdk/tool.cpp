#include "sdk/tool.hpp"

#include <algorithm>
#include <cctype>

#include "base/log.hpp"
#include "json/parse.hpp"
#include "json/write.hpp"
#include "sdk/codec.hpp"
#include "sdk/type_schema.hpp"

namespace vitrine::sdk {
namespace {

bool is_valid_name(std::string_view name) {
  constexpr std::size_t max_length = 128;
  return !name.empty() && name.size() <= max_length &&
         std::ranges::all_of(name, [](unsigned char c) {
           return (c < 0x80 && std::isalnum(c) != 0) || c == '_' || c == '-' || c == '.';
         });
}

json::Raw annotations_of(const ToolOptions& options) {
  json::ObjectWriter hints;
  hints.add("readOnlyHint", options.read_only);
  if (options.destructive) hints.add("destructiveHint", *options.destructive);
  if (options.idempotent) hints.add("idempotentHint", *options.idempotent);
  if (options.open_world) hints.add("openWorldHint", *options.open_world);
  return hints.finish();
}

json::Raw listing_of(const detail::Tool& tool) {
  const ToolOptions& options = tool.options;
  if (!is_valid_name(options.name)) {
    throw std::invalid_argument(R"(a name is 1 to 128 of A-Z, a-z, 0-9, "_", "-" and ".")");
  }
  if (options.read_only && options.destructive.value_or(false)) {
    throw std::invalid_argument("it cannot be both read-only and destructive");
  }
  json::ObjectWriter listing;
  listing.add("name", options.name);
  if (!options.title.empty()) listing.add("title", options.title);
  if (!options.description.empty()) listing.add("description", options.description);
  listing.add("inputSchema", schema_of(*tool.input, Direction::input));
  listing.add("outputSchema", schema_of(*tool.output, Direction::output));
  return listing.add("annotations", annotations_of(options)).finish();
}

json::Raw text_content(std::string_view text) {
  return json::array({json::object({{"type", "text"}, {"text", text}})});
}

json::Raw failure(std::string_view message) {
  return json::object({{"content", text_content(message)}, {"isError", true}});
}

json::Value read_arguments(const json::Raw& arguments) {
  try {
    return json::parse(arguments.is_null() ? "{}" : arguments.text(), json::RepeatedKeys::refuse);
  } catch (const json::ParseError& error) {
    throw ToolError(fmt::format("Invalid arguments: {}", error.what()));
  }
}

}  // namespace

Tool::Tool(detail::Tool definition)
    : definition_(std::move(definition)),
      listing_(listing_of(definition_)),
      input_schema_(listing_["inputSchema"].value()) {}

json::Raw Tool::call(const json::Raw& arguments, Context& context) const {
  try {
    const json::Raw output = output_for(arguments, context);
    return json::object({{"content", text_content(output.text())}, {"structuredContent", output}});
  } catch (const ToolError& error) {
    return failure(error.what());
  } catch (const std::exception& error) {
    log::error("The tool {} failed: {}", name(), error.what());
  } catch (...) {
    log::error("The tool {} threw something that is not a std::exception.", name());
  }
  return failure("The tool failed with an internal error. The server's log has the cause.");
}

json::Raw Tool::output_for(const json::Raw& arguments, Context& context) const {
  const json::Value value = read_arguments(arguments);
  if (const auto problems = input_schema_.validate(value); !problems.empty()) {
    throw ToolError("Invalid arguments: " + schema::describe(problems));
  }
  const std::shared_ptr<void> input = definition_.input->make();
  decode(*definition_.input, value, input.get());
  return encode(*definition_.output, definition_.call(input.get(), context).get());
}

}  // namespace vitrine::sdk
