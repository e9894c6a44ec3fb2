#include "auth/scopes.hpp"

#include <set>

#include "base/text.hpp"

namespace vitrine::auth {

std::string join_scopes(const std::vector<std::string>& parts) {
  constexpr std::size_t max_bytes = 4096;
  std::set<std::string_view> seen;
  std::string joined;
  for (const std::string& part : parts) {
    for (const std::string_view scope : base::split(part, ' ')) {
      if (scope.empty() || joined.size() + scope.size() >= max_bytes) continue;
      if (seen.insert(scope).second) joined.append(joined.empty() ? "" : " ").append(scope);
    }
  }
  return joined;
}

}  // namespace vitrine::auth
