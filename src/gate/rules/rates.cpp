#include "gate/rules/rates.hpp"

#include <fmt/core.h>

#include "gate/refusal.hpp"
#include "json/write.hpp"

namespace vitrine::gate::rates {
namespace {

constexpr std::int64_t per_millisecond = 1000;
constexpr std::int64_t per_second = 1'000'000;

std::string bucket_of(const RateRule& limit, const Call& call) {
  json::ArrayWriter parts;
  parts.add(limit.id);
  if (limit.per_user) parts.add(call.caller.user);
  if (limit.per_view) parts.add(call.caller.view);
  if (limit.per_tool) parts.add(call.server_label).add(call.tool);
  return std::string(parts.finish().text());
}

}  // namespace

void count(store::Sql& sql, const std::vector<RateRule>& limits, const Call& call,
           base::Timestamp now) {
  const std::int64_t time = now * per_millisecond;
  for (const RateRule& limit : limits) {
    if (limit.per_view && !call.caller.view) continue;
    const std::string bucket = bucket_of(limit, call);
    const std::int64_t depth = limit.period.count() * per_second;
    const auto full_at = sql.first("SELECT full_at FROM rates WHERE bucket = ?", {bucket},
                                   std::mem_fn(&store::Row::integer));
    const std::int64_t next = std::max(full_at.value_or(0), time) + depth / limit.calls;
    if (const std::int64_t early = next - time - depth; early > 0) {
      throw Refusal(
          Refusal::Kind::too_many,
          fmt::format("Too many calls: `rateLimits` allows {} in {} s. Try again in {} s.",
                      limit.calls, limit.period.count(), (early + per_second - 1) / per_second));
    }
    sql.run(
        "INSERT INTO rates VALUES (?, ?) "
        "ON CONFLICT (bucket) DO UPDATE SET full_at = excluded.full_at",
        {bucket, next});
  }
}

void forget_rested(store::Sql& sql, base::Timestamp now) {
  sql.run("DELETE FROM rates WHERE full_at < ?", {now * per_millisecond});
}

}  // namespace vitrine::gate::rates
