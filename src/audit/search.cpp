#include "audit/search.hpp"

#include "audit/blocks.hpp"

namespace vitrine::audit {
namespace {

constexpr std::int64_t ids_per_step = 50'000;
constexpr std::int64_t records_per_step = 256;

// It names only the columns of the index audit_to_filter, so that no record is read for it.
constexpr std::string_view matches =
    "time >= ? AND time < ? AND user_id = COALESCE(?, user_id) AND tool = COALESCE(?, tool) AND "
    "decision = COALESCE(?, decision) AND server = COALESCE(?, server) AND app = COALESCE(?, app)";

std::optional<std::int64_t> one_id(store::Sql& sql, std::string_view query, store::Params params) {
  return sql.first(query, params, std::mem_fn(&store::Row::integer));
}

std::optional<std::int64_t> id_before(store::Sql& sql, std::int64_t id) {
  return one_id(sql, "SELECT id FROM audit WHERE id < ? ORDER BY id DESC LIMIT 1", {id});
}

}  // namespace

std::vector<Entry> RecordSearch::step(store::Sql& sql) {
  static const std::string condition = fmt::format(
      "id IN (SELECT id FROM audit WHERE id > ? AND id <= ? AND {} ORDER BY id LIMIT {})", matches,
      records_per_step);
  if (!last_) last_ = last_id(sql);
  const std::int64_t first =
      one_id(sql, "SELECT id FROM audit WHERE id > ? ORDER BY id LIMIT 1", {after_})
          .value_or(*last_);
  const std::int64_t end = first + std::min(ids_per_step, *last_ - first);

  const Filter& f = filter_;
  std::vector<Entry> found = entries_where(
      sql, condition, {after_, end, f.since, f.until, f.user, f.tool, f.decision, f.server, f.app},
      page_bytes);
  const bool is_full = std::ssize(found) == records_per_step || bytes_of(found) >= page_bytes;
  after_ = is_full ? found.back().id : end;
  return found;
}

std::vector<CallSearch::Found> CallSearch::step(store::Sql& sql, std::int64_t limit) {
  // For each matching record: its call's last matching record, and its call's latest.
  static const std::string query = fmt::format(
      "SELECT id, (SELECT MAX(id) FROM audit WHERE call_id = found.call_id AND {0}), "
      "(SELECT MAX(id) FROM audit WHERE call_id = found.call_id) FROM audit found WHERE id IN "
      "(SELECT id FROM audit WHERE id >= ? AND id < ? AND {0} ORDER BY id DESC LIMIT {1}) "
      "ORDER BY id DESC",
      matches, records_per_step);
  const auto ids = blocks::candidate_before(sql, filter_, before_);
  before_ = ids ? ids->last + 1 : 0;
  if (!ids) return {};
  // Far more than a block may have yet to be indexed.
  const std::int64_t start =
      std::min(ids->last, std::max(ids->first, id_before(sql, before_).value_or(0) - ids_per_step));

  const Filter& f = filter_;
  std::vector<store::Row> rows =
      sql.run(query, {f.since, f.until, f.user, f.tool, f.decision, f.server, f.app, start, before_,
                      f.since, f.until, f.user, f.tool, f.decision, f.server, f.app});
  std::vector<Found> found;
  std::size_t bytes = 0;
  for (store::Row& row : rows) {
    before_ = row.integer();
    if (row.integer() != before_) continue;
    found.push_back({before_, std::move(entries_where(sql, "id = ?", {row.integer()}).at(0))});
    bytes += found.back().latest.record.size();
    if (std::ssize(found) == limit || bytes >= page_bytes) return found;
  }
  if (std::ssize(rows) < records_per_step) before_ = start;
  return found;
}

std::int64_t last_id(store::Sql& sql) {
  return id_before(sql, std::numeric_limits<std::int64_t>::max()).value_or(0);
}

std::optional<Entry> latest_where(store::Sql& sql, const Filter& filter,
                                  const std::function<bool(const json::Value&)>& fits) {
  constexpr int most_steps = 25;
  CallSearch search(filter, std::nullopt);
  for (int step = 0; step < most_steps && !search.is_done(); ++step) {
    for (CallSearch::Found& found : search.step(sql, records_per_step)) {
      if (fits(found.latest.parsed())) return std::move(found.latest);
    }
  }
  return std::nullopt;
}

}  // namespace vitrine::audit
