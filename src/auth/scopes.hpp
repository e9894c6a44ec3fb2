#pragma once

#include <string>
#include <vector>

namespace vitrine::auth {

// Each part is scopes with spaces between them, and so is the result: every scope once, in order.
// What does not fit in 4 KB is left out.
std::string join_scopes(const std::vector<std::string>& parts);

}  // namespace vitrine::auth
