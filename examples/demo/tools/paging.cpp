#include "demo/tools/paging.hpp"

#include <charconv>

#include "demo/tools/arguments.hpp"

namespace demo {

std::string Listing::count_sql() const {
  return fmt::format("SELECT count(*) FROM {}", from);
}

std::string Listing::page_sql() const {
  return fmt::format("SELECT {0}, {1} FROM {2} AND {0} > ? ORDER BY 1 LIMIT ?", key, columns, from);
}

std::string Listing::cursor_at(Count last_key) const {
  return fmt::format("{}:{}", name, last_key);
}

Count Listing::key_in(const std::optional<std::string>& cursor) const {
  Count last_key = std::numeric_limits<Count>::lowest();
  if (!cursor || cursor->empty()) return last_key;
  const std::string_view digits = std::string_view(*cursor).substr(cursor->find(':') + 1);
  std::from_chars(digits.data(), digits.data() + digits.size(), last_key);
  if (*cursor != cursor_at(last_key)) {
    refuse("cursor: this list did not give it out. Leave it out to start from the first page.");
  }
  return last_key;
}

}  // namespace demo
