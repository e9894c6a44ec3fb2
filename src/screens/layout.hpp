#pragma once

#include <optional>
#include <string>
#include <vector>

#include "json/value.hpp"

namespace vitrine::screens {

struct Paging {
  // The argument that takes a cursor, and the result's property that holds the next one.
  std::string argument;
  std::string next;
};

// How a tool's results are laid out, as far as its schemas tell.
struct Layout {
  // The properties that hold rows: none for a record. Unset when the schema lists no properties,
  // which leaves the screen to judge by the data.
  std::optional<std::vector<std::string>> lists;
  // Only for a tool that is annotated read-only, since each page calls it again.
  std::optional<Paging> paging;

  bool is_record() const { return lists && lists->empty(); }
};

Layout layout_of(const json::Value& tool);

}  // namespace vitrine::screens
