#pragma once

#include <string>

namespace vitrine::cli {

struct BundleOptions {
  std::string page;
  std::string output;  // Empty for stdout.
  bool as_json = false;
};

// False if the page has an error, and nothing is written then. Throws std::runtime_error if the
// output cannot be written.
bool bundle(const BundleOptions& options);

}  // namespace vitrine::cli
