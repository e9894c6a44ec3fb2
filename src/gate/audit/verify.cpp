#include "gate/audit/verify.hpp"

#include <fmt/core.h>

#include "gate/audit/log.hpp"
#include "json/parse.hpp"

namespace vitrine::gate::audit {
namespace {

json::Value parse_or_null(std::string_view record) {
  try {
    return json::parse(record);
  } catch (const json::ParseError&) {
    return {};
  }
}

// Moves the chain past the entry, so that one fault is reported once.
std::optional<std::string> check(const Entry& entry, Verdict::Chain& chain) {
  const json::Value record = parse_or_null(entry.record);
  const std::int64_t expected = chain.length + 1;
  chain.length = record["sequence"].integer().value_or(expected);
  const std::string previous = std::exchange(chain.head, entry.hash);

  if (chain.length != expected) {
    return fmt::format("is number {} of its chain, where {} belongs: records were removed or moved",
                       chain.length, expected);
  }
  // The columns beside the record decide what the audit page shows, so they are checked too.
  if (link(previous, entry.record) != entry.hash || record["call"].string() != entry.call ||
      record["time"].string() != base::iso_8601(entry.time)) {
    return "was changed";
  }
  return std::nullopt;
}

}  // namespace

Verdict verify(store::Sql& sql) {
  Verdict verdict;
  for_each(sql, [&](const Entry& entry) {
    ++verdict.records;
    auto& chain = verdict.chains.try_emplace(entry.chain, 0, entry.chain).first->second;
    if (const auto fault = check(entry, chain)) {
      verdict.faults.push_back(fmt::format("Record {} {}.", entry.id, *fault));
    }
  });

  auto unclaimed = verdict.chains;
  for (store::Row& row : sql.run("SELECT chain, length, head FROM audit_chains")) {
    const std::string id = row.text();
    const std::int64_t length = row.integer();
    const Verdict::Chain found = unclaimed[id];
    unclaimed.erase(id);
    if (found.length != length || found.head != row.text()) {
      verdict.faults.push_back(
          fmt::format("Chain {} does not end as it was written: it has {} of {} records.", id,
                      found.length, length));
    }
  }
  for (const auto& [id, chain] : unclaimed) {
    verdict.faults.push_back(fmt::format("Chain {} has records but no stored head.", id));
  }
  return verdict;
}

}  // namespace vitrine::gate::audit
