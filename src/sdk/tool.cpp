#include "sdk/tool.hpp"

#include "base/log.hpp"
#include "base/text.hpp"
#include "mcp/jsonrpc.hpp"
#include "sdk/codec.hpp"
#include "sdk/questions.hpp"
#include "sdk/type_schema.hpp"
#include "sdk/writing.hpp"

namespace vitrine::sdk {
namespace {

json::Raw text_block(std::string_view text) {
  return json::object({{"type", "text"}, {"text", text}});
}

json::Raw annotations_of(const ToolOptions& options) {
  require(!options.read_only || !options.destructive.value_or(false),
          "it cannot be both read-only and destructive");
  json::ObjectWriter hints;
  hints.add("readOnlyHint", options.read_only);
  hints.add_if_set("destructiveHint", options.destructive);
  hints.add_if_set("idempotentHint", options.idempotent);
  hints.add_if_set("openWorldHint", options.open_world);
  return hints.finish();
}

json::Raw meta_of(const ToolOptions& options) {
  json::ObjectWriter meta;
  if (options.visibility != Visibility::model_and_app) {
    const char* caller = options.visibility == Visibility::app ? "app" : "model";
    meta.add("ui", json::object({{"visibility", json::array({caller})}}));
  }
  if (!options.app.hints.empty()) {
    require(options.app.name.empty(), "it cannot have both an app and a built-in screen");
    const json::Raw hints = raw_of(Json::parse(options.app.hints));
    require(hints.is_object(), "the hints must be a JSON object");
    meta.add("vitrine/hints", hints);
  }
  return meta.finish();
}

json::Raw listing_of(const ToolOptions& options, const Handler& handler) {
  require(base::is_plain_name(options.name),
          R"(a name is 1 to 128 of A-Z, a-z, 0-9, "_", "-" and ".")");
  json::ObjectWriter listing = start_listing(options);
  listing.add("inputSchema", handler.input_schema());
  const bool returns_json = handler.output() && handler.output()->kind == detail::Kind::json;
  if (!options.output_schema.is_null()) {
    require(returns_json, "output_schema is for a handler that returns Json");
    require(options.output_schema["type"].text() == R"("object")",
            R"(output_schema needs "type": "object")");
    listing.add("outputSchema", raw_of(options.output_schema));
  } else if (handler.returns_data() && !returns_json) {
    listing.add("outputSchema", schema_of(*handler.output(), Direction::output));
  }
  listing.add("annotations", annotations_of(options));
  listing.add_if_set("_meta", meta_of(options));
  return listing.finish();
}

}  // namespace

json::Raw failure(std::string_view message) {
  return json::object({{"content", json::array({text_block(message)})}, {"isError", true}});
}

Tool::Tool(ToolOptions options, detail::Handler function)
    : options_(std::move(options)),
      handler_(std::move(function), options_.input_schema),
      listing_(listing_of(options_, handler_)),
      param_headers_(handler_.input_schema().value()) {
  if (!options_.app.name.empty() || !options_.app.html.empty()) app_ = AppPage::of(options_.app);
  if (!options_.output_schema.is_null()) {
    json_output_schema_.emplace(listing_["outputSchema"].value());
  }
}

json::Raw Tool::call(const json::Raw& arguments, Context& context) const {
  try {
    return result_of(handler_.call(arguments, context), context.shows_apps());
  } catch (const ToolError& error) {
    return failure(error.what());
  } catch (const InputNeeded&) {
    throw;
  } catch (const mcp::RpcError&) {
    throw;
  } catch (const std::exception& error) {
    log::error("The tool {} failed: {}", key(), error.what());
  } catch (...) {
    log::error("The tool {} threw something that is not a std::exception.", key());
  }
  return failure("The tool failed with an internal error. The server's log has the cause.");
}

json::Raw Tool::result_of(const detail::Outcome& outcome, bool shows_apps) const {
  json::ArrayWriter content;
  bool has_text = handler_.returns_text();
  if (has_text) content.add(text_block(Handler::text_of(outcome)));
  for (const Content& part : outcome.additions.content) {
    const json::Raw block = raw_of(part.block);
    has_text = has_text || block["type"].text() == R"("text")";
    content.add(block);
  }

  json::Raw data;
  if (handler_.returns_data()) {
    data = encode(*handler_.output(), outcome.output.get());
    if (json_output_schema_) {
      const auto problems = json_output_schema_->validate(data.value());
      require(problems.empty(), "its result breaks output_schema: " + schema::describe(problems));
    }
    const bool is_shown = shows_apps && (app_ || has_screen()) && data.is_object();
    if (!has_text || !is_shown) content.add(text_block(data.text()));
  }

  json::Raw meta;
  for (const auto& [key, value] : outcome.additions.meta) meta = meta.with(key, raw_of(value));

  json::ObjectWriter result;
  result.add("content", content.finish());
  // Legacy clients and apps refuse any other kind of value there.
  if (data.is_object()) result.add("structuredContent", data);
  result.add_if_set("_meta", meta);
  return result.finish();
}

}  // namespace vitrine::sdk
