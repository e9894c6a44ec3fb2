#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vitrine::author {

// An address in a style sheet. The views point into the sheet.
struct CssLink {
  std::string url;
  std::string_view written;  // `url(…)`, a string, or a whole `@import` rule.
  bool is_import = false;
  std::string_view conditions;  // Of an import, such as `layer(base) print`.
};

std::vector<CssLink> links_in_css(std::string_view css);

}  // namespace vitrine::author
