#pragma once

#include <string>
#include <vector>

namespace vitrine::cli {

struct CheckOptions {
  std::string config;  // Each of these three may be empty.
  std::string url;
  std::vector<std::string> command;
  bool as_json = false;
  bool strict = false;
};

// Prints the report. False if it has an error, or with `strict` a warning. Throws
// std::runtime_error for a bad config or address.
bool check(const CheckOptions& options);

}  // namespace vitrine::cli
