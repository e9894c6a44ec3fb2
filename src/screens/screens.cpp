#include "screens/screens.hpp"

#include "screens/descriptor.hpp"
#include "screens/embedded.hpp"
#include "screens/layout.hpp"

namespace vitrine::screens {

Screen screen_for(const json::Value& tool) {
  if (layout_of(tool).is_record()) return {"ui://vitrine/record.html", embedded::record_html()};
  return {"ui://vitrine/query.html", embedded::query_html()};
}

json::Raw with_descriptor(const json::Value& tool, const json::Raw& result) {
  if (!result.is_object()) return result;
  const json::Raw descriptor = descriptor_of(tool, result["structuredContent"]);
  return result.with("_meta", result["_meta"].with("vitrine/screen", descriptor));
}

}  // namespace vitrine::screens
