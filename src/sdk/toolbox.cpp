#include "sdk/toolbox.hpp"

#include "json/write.hpp"
#include "screens/screens.hpp"

namespace vitrine::sdk {
namespace {

std::string_view effect_of(const Tool& tool) {
  if (tool.options().read_only) return "read";
  return tool.options().destructive.value_or(false) ? "destructive" : "write";
}

// Tells the screen that no Vitrine stands between, to save its views or make drafts.
json::Raw standalone(const json::Raw& descriptor) {
  return descriptor.with("standalone", json::to_raw(true));
}

// Some hosts know only the older, flat key.
json::Raw with_app(const json::Raw& listing, const AppPage& page) {
  const json::Raw uri = json::to_raw(page.uri());
  const json::Raw meta = listing["_meta"];
  return listing.with(
      "_meta", meta.with("ui", meta["ui"].with("resourceUri", uri)).with("ui/resourceUri", uri));
}

}  // namespace

Toolbox::Toolbox(const std::vector<std::shared_ptr<const Tool>>& tools)
    : has_screens_(std::ranges::any_of(tools, &Tool::has_screen)) {
  for (const auto& tool : tools) listings_.push_back(tool->listing());
  screens::Hinted hinted;
  if (has_screens_) hinted = screens::apply_hints(listings_, {});
  warnings_ = std::move(hinted.warnings);

  for (std::size_t index = 0; index < tools.size(); ++index) {
    const Tool& tool = *tools[index];
    Entry& entry = entries_[tool.key()];
    entry = {tools[index], has_screens_ ? hinted.tools[index].value() : json::Value()};
    if (tool.has_screen()) entry.descriptor = screens::describe(entry.hinted, effect_of(tool));
    const auto page =
        tool.has_screen() ? AppPage::of_screen(screens::kind_for(entry.hinted)) : tool.app();
    if (!page) continue;
    listings_[index] = with_app(listings_[index], *page);
    if (std::ranges::count(pages_, page->uri(), &AppPage::uri) == 0) pages_.push_back(page);
  }
}

json::Raw Toolbox::list(bool shows_apps) const {
  std::vector<json::Raw> tools = listings_;
  // A client that knows no apps would offer it to the model.
  if (has_screens_ && shows_apps) {
    tools.push_back(json::Raw::parse(R"({
      "name": "vitrine__describe_tool",
      "description": "Tells a screen how to draw a tool.",
      "inputSchema": {"type": "object", "properties": {"tool": {"type": "string"}}},
      "annotations": {"readOnlyHint": true},
      "_meta": {"ui": {"visibility": ["app"]}}
    })"));
  }
  return json::object({{"tools", tools}});
}

const Tool* Toolbox::find(std::string_view name) const {
  const auto found = entries_.find(name);
  return found == entries_.end() ? nullptr : found->second.tool.get();
}

json::Raw Toolbox::call(const Tool& tool, const json::Raw& arguments, Context& context) const {
  json::Raw result = tool.call(arguments, context);
  if (!tool.has_screen()) return result;
  const json::Raw descriptor =
      screens::with_exact_digits(entries_.at(tool.key()).descriptor, result);
  return result.with("_meta", result["_meta"].with("vitrine/screen", standalone(descriptor)));
}

json::Raw Toolbox::describe(const json::Raw& arguments) const {
  const Tool* tool = find(arguments["tool"].value().string());
  if (tool == nullptr || tool->options().visibility == Visibility::model) {
    return failure("There is no such tool for apps.");
  }
  const json::Raw descriptor =
      standalone(screens::describe(entries_.at(tool->key()).hinted, effect_of(*tool)));
  const json::Raw text = json::object({{"type", "text"}, {"text", descriptor.text()}});
  return json::object({{"content", json::array({text})}, {"structuredContent", descriptor}});
}

}  // namespace vitrine::sdk
