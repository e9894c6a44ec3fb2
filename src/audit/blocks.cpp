#include "audit/blocks.hpp"

namespace vitrine::audit::blocks {
namespace {

constexpr std::int64_t records_per_block = 8192;

std::int64_t indexed_up_to(store::Sql& sql) {
  return sql.integer("SELECT last_id FROM audit_blocks ORDER BY last_id DESC LIMIT 1");
}

Ids read_ids(store::Row& row) {
  return {row.integer(), row.integer()};
}

}  // namespace

bool index_next(store::Sql& sql) {
  // Retention has removed their records.
  sql.run("DELETE FROM audit_blocks WHERE last_id < (SELECT id FROM audit ORDER BY id LIMIT 1)");
  const std::int64_t after = indexed_up_to(sql);
  const std::int64_t last =
      sql.integer("SELECT id FROM audit WHERE id > ? ORDER BY id LIMIT 1 OFFSET ?",
                  {after, records_per_block - 1});
  if (last == 0) return false;
  sql.run(
      "INSERT INTO audit_blocks SELECT CAST(? AS BIGINT), CAST(? AS BIGINT), server, tool, app, "
      "decision, MIN(time), MAX(time) "
      "FROM audit WHERE id > ? AND id <= ? GROUP BY server, tool, app, decision",
      {last, after + 1, after, last});
  return true;
}

std::optional<Ids> candidate_before(store::Sql& sql, const Filter& filter, std::int64_t before) {
  const std::int64_t indexed = indexed_up_to(sql);
  if (before - 1 > indexed) return Ids{indexed + 1, before - 1};
  const std::int64_t end_of_block = sql.integer(
      "SELECT last_id FROM audit_blocks WHERE last_id >= ? ORDER BY last_id LIMIT 1", {before - 1});
  const auto found = sql.first(
      "SELECT first_id, last_id FROM audit_blocks WHERE last_id <= ? AND latest >= ? AND earliest "
      "< ? "
      "AND tool = COALESCE(?, tool) AND decision = COALESCE(?, decision) "
      "AND server = COALESCE(?, server) AND app = COALESCE(?, app) ORDER BY last_id DESC LIMIT 1",
      {end_of_block, filter.since, filter.until, filter.tool, filter.decision, filter.server,
       filter.app},
      read_ids);
  // Retention has removed the blocks before this one.
  if (!found || found->first >= before) return std::nullopt;
  return Ids{found->first, std::min(found->last, before - 1)};
}

std::optional<std::int64_t> first_hidden(store::Sql& sql) {
  // `store move` verifies a store in the format that it has.
  if (std::ranges::count(sql.tables(), "audit_blocks") == 0) return std::nullopt;
  std::int64_t after = 0;
  for (const std::int64_t last :
       sql.all("SELECT DISTINCT last_id FROM audit_blocks ORDER BY last_id", {},
               std::mem_fn(&store::Row::integer))) {
    const std::int64_t hidden = sql.integer(
        "SELECT oldest FROM (SELECT MIN(id) AS oldest, server, tool, app, decision, MIN(time) AS "
        "earliest, MAX(time) AS latest "
        "FROM audit WHERE id > ? AND id <= ? GROUP BY server, tool, app, decision) kind "
        "WHERE NOT EXISTS (SELECT 1 FROM audit_blocks known WHERE last_id = ? AND first_id <= "
        "kind.oldest "
        "AND known.server = kind.server AND known.tool = kind.tool AND known.app = kind.app AND "
        "known.decision = kind.decision "
        "AND known.earliest <= kind.earliest AND known.latest >= kind.latest) ORDER BY oldest "
        "LIMIT 1",
        {after, last, last});
    if (hidden != 0) return hidden;
    after = last;
  }
  return std::nullopt;
}

}  // namespace vitrine::audit::blocks
