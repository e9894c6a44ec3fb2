#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gate/call.hpp"
#include "store/sql.hpp"

// The audit log in the store. docs/audit.md describes the records and their chains.
namespace vitrine::gate::audit {

// What a record's hash must be, given the hash before it. A chain's first follows the chain's id.
std::string link(std::string_view previous, std::string_view record);

// Appends to a chain of its own, so that processes need not agree on an order.
class Writer {
 public:
  Writer();

  // Records the call as it stands. Call this in a write transaction.
  void append(store::Sql& sql, const Call& call) const;

 private:
  std::string chain_;
};

struct Entry {
  std::int64_t id;
  std::string chain;
  std::string call;
  base::Timestamp time;
  std::string hash;
  std::string record;  // JSON, unless it was tampered with.
};

// Every entry, oldest first.
void for_each(store::Sql& sql, const std::function<void(const Entry&)>& visit);

// The latest entry of each call, newest first.
std::vector<Entry> latest(store::Sql& sql, std::optional<std::int64_t> before, std::int64_t limit);

}  // namespace vitrine::gate::audit
