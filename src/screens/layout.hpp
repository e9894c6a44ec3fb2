#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "json/value.hpp"

namespace vitrine::screens {

inline constexpr std::string_view hints_key = "vitrine/hints";

// What apply_hints left in a tool's definition.
const json::Value& hints_of(const json::Value& tool);

// Its own title, or else its name in words.
std::string title_of(const json::Value& tool);

// A name that is empty is unknown.
struct Paging {
  std::string kind;  // "cursor", "offset" or "page".
  std::string argument;
  // The result's field that holds the next cursor.
  std::string next;
  // The first offset or page.
  std::int64_t first = 0;
  std::string size_argument;
  std::string total;
};

// How a tool's results are laid out, as far as its schemas and hints tell.
struct Layout {
  std::string_view screen;
  // The properties that hold rows: none for a record. Unset when the schema lists no properties,
  // which leaves the screen to judge by the data.
  std::optional<std::vector<std::string>> lists;
  std::optional<Paging> paging;
};

Layout layout_of(const json::Value& tool);
Layout layout_of(const json::Value& tool, const json::Value& hints);

}  // namespace vitrine::screens
