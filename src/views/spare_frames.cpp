#include "views/spare_frames.hpp"

namespace vitrine::views::spare_frames {

void add(store::Sql& sql, const std::string& sign_in, const Frame& frame) {
  constexpr std::int64_t most_kept = 20;  // A page has two at most.
  sql.run(
      "DELETE FROM spare_frames WHERE id IN (SELECT id FROM spare_frames WHERE sign_in = ? "
      "ORDER BY created_at DESC LIMIT 100 OFFSET ?)",
      {sign_in, most_kept - 1});
  sql.run("INSERT INTO spare_frames VALUES (?, ?, ?, ?, ?, ?)",
          {frame.id, sign_in, frame.own_host, frame.csp, frame.permissions_policy, base::now()});
}

std::optional<Frame> find(store::Sql& sql, const std::string& id) {
  return sql.first(
      "SELECT own_host, csp, permissions_policy FROM spare_frames WHERE id = ?", {id},
      [&](store::Row& row) { return Frame{id, row.integer() != 0, row.text(), row.text()}; });
}

bool take(store::Sql& sql, const std::string& sign_in, const Frame& frame) {
  return sql.finds(
      "DELETE FROM spare_frames WHERE id = ? AND sign_in = ? AND own_host = ? AND csp = ? "
      "AND permissions_policy = ? RETURNING id",
      {frame.id, sign_in, frame.own_host, frame.csp, frame.permissions_policy});
}

}  // namespace vitrine::views::spare_frames
