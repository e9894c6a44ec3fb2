#include "screens/descriptor.hpp"

#include "json/write.hpp"
#include "screens/layout.hpp"
#include "screens/rounding.hpp"
#include "screens/shape.hpp"

namespace vitrine::screens {
namespace {

constexpr int described_depth = 8;

bool says_nothing(const json::Raw& field) {
  return field.text() == "{}";
}

json::Raw field_of(const Shape& shape) {
  json::ObjectWriter field;
  if (!shape.title.empty()) field.add("title", shape.title);
  if (!shape.description.empty()) field.add("description", shape.description);
  if (!shape.format.empty()) field.add("format", shape.format);
  if (!shape.choices.empty()) field.add("enum", shape.choices);

  json::ObjectWriter writer;
  for (const auto& [name, property] : shape.properties) {
    if (const json::Raw child = field_of(property); !says_nothing(child)) writer.add(name, child);
  }
  if (const json::Raw properties = writer.finish(); !says_nothing(properties)) {
    field.add("properties", properties);
  }
  if (shape.items) {
    if (const json::Raw items = field_of(*shape.items); !says_nothing(items)) {
      field.add("items", items);
    }
  }
  return field.finish();
}

}  // namespace

json::Raw descriptor_of(const json::Value& tool, const json::Raw& structured_content) {
  const Layout layout = layout_of(tool);
  json::ObjectWriter descriptor;
  descriptor.add("screen", layout.is_record() ? "record" : "query");
  if (layout.lists) descriptor.add("lists", *layout.lists);

  const json::Raw output = field_of(shape_of(tool["outputSchema"], described_depth));
  if (!says_nothing(output)) descriptor.add("output", output);

  if (layout.paging) {
    descriptor.add("paging", json::object({{"tool", tool["name"].string()},
                                           {"argument", layout.paging->argument},
                                           {"next", layout.paging->next}}));
  }
  if (doubles_would_round(structured_content)) descriptor.add("exact", structured_content.text());
  return descriptor.finish();
}

}  // namespace vitrine::screens
