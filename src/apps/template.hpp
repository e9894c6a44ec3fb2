#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "json/raw.hpp"

namespace vitrine::apps {

class BadTemplate : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// An app's HTML, and the `_meta.ui` that it came with.
struct Template {
  // From the result of `resources/read`. Throws BadTemplate.
  static Template read(std::string_view uri, const json::Raw& result);

  // Covers the HTML, the CSP and the permissions: all that decides what the app can do.
  std::string hash() const;

  std::string html;
  json::Raw ui;  // Null if there was none.
};

// The `_meta.ui` of the listed resource, which counts where the read one has none.
json::Raw listed_ui(std::string_view uri, const std::vector<json::Raw>& resources);

}  // namespace vitrine::apps
