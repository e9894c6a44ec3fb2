#include "cli/audit.hpp"

#include <fmt/core.h>

#include "base/counted.hpp"
#include "base/text.hpp"
#include "gate/audit/log.hpp"
#include "gate/audit/verify.hpp"
#include "gate/views/message_log.hpp"
#include "json/write.hpp"

namespace vitrine::cli {
namespace {

template <class Read>
void read_store(const StoreLocation& location, Read read) {
  const auto sql = location.open(store::IfMissing::fail);
  sql->transact(store::Sql::Intent::read, [&] { read(*sql); });
}

json::Raw to_json(const gate::audit::Verdict& verdict) {
  const auto chain = [](const auto& entry) {
    return json::object(
        {{"chain", entry.first}, {"length", entry.second.length}, {"head", entry.second.head}});
  };
  return json::object({{"intact", verdict.faults.empty()},
                       {"records", verdict.records},
                       {"chains", json::array_of(verdict.chains, chain)},
                       {"faults", verdict.faults}});
}

// A record that was damaged is still exported, as a string.
json::Item record_of(const gate::audit::Entry& entry) {
  try {
    return json::Raw::parse(entry.record);
  } catch (const json::ParseError&) {
    return entry.record;
  }
}

void finish_export() {
  if (std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "Cannot write the export");
  }
}

}  // namespace

bool verify_audit(const StoreLocation& location, bool as_json) {
  gate::audit::Verdict verdict;
  read_store(location, [&](store::Sql& sql) { verdict = gate::audit::verify(sql); });
  if (as_json) {
    fmt::print("{}\n", to_json(verdict).text());
  } else {
    for (const std::string& fault : verdict.faults)
      fmt::print("{}\n", base::escape_controls(fault));
    fmt::print("The audit log is {}: {} in {}.\n", verdict.faults.empty() ? "intact" : "NOT intact",
               base::counted(verdict.records, "record"),
               base::counted(verdict.chains.size(), "chain"));
  }
  return verdict.faults.empty();
}

void export_audit(const StoreLocation& location) {
  read_store(location, [](store::Sql& sql) {
    gate::audit::for_each(sql, [](const gate::audit::Entry& entry) {
      fmt::print("{}\n", json::object({{"hash", entry.hash}, {"record", record_of(entry)}}).text());
    });
  });
  finish_export();
}

void export_views(const StoreLocation& location) {
  read_store(location, [](store::Sql& sql) {
    gate::message_log::for_each_view(
        sql, [](const json::Raw& view) { fmt::print("{}\n", view.text()); });
  });
  finish_export();
}

}  // namespace vitrine::cli
