#pragma once

#include <set>
#include <string>
#include <string_view>

namespace vitrine::model {

inline constexpr std::size_t max_name_length = 64;

// The text with `_` for each run of characters that a name or a call's id may not hold.
std::string legal_characters(std::string_view text);

// Gives each tool a name that both APIs take: at most 64 of a-z, A-Z, 0-9, `_` and `-`.
class ToolNames {
 public:
  // `SERVER__TOOL` where that is legal, and otherwise one that still ends with the tool's own name
  // wherever that fits and is legal. It does not depend on the other tools, unless it is taken.
  std::string add(std::string_view server, std::string_view tool);

 private:
  std::set<std::string, std::less<>> taken_;
};

}  // namespace vitrine::model
