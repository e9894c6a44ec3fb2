#pragma once

#include <limits>

#include "audit/record.hpp"
#include "base/time.hpp"
#include "store/sql.hpp"

// The audit log in the store. docs/company.md describes the records and their chains.
namespace vitrine::audit {

// What a record's hash must be, given the hash before it. A chain's first follows the chain's id.
std::string link(std::string_view previous, std::string_view record);

// Each process has a chain of its own, so that processes need not agree on an order.
const std::string& own_chain();
// These are for a write transaction.
void append(store::Sql& sql, std::span<const Record> records,
            const std::string& chain = own_chain());
void append(store::Sql& sql, const Record& record, const std::string& chain = own_chain());
// Records an act such as "accept_pin" as a call of a host tool. `where` may name its server, its
// place and its conversation.
void note(store::Sql& sql, std::string_view user, std::string_view action, const json::Raw& details,
          Record where = {});

// What a record can be found by. These stand beside it in the store.
struct Keys {
  bool operator==(const Keys&) const = default;

  static Keys of(const json::Value& record);

  std::string call;
  std::string user;
  std::string server;
  std::string tool;
  std::string app;
  std::string decision;
};

// A name as a key. A long one is shortened, yet stays distinct.
std::string key_of(std::string_view name);

struct Entry {
  // Null if the record was damaged.
  json::Value parsed() const;

  std::int64_t id;
  std::string chain;
  base::Timestamp time;
  Keys keys;
  std::string hash;
  std::string record;  // JSON, unless it was tampered with.
};

// The entries for which the SQL condition holds, oldest first. It gives no more once they have
// `bytes` together.
std::vector<Entry> entries_where(store::Sql& sql, std::string_view condition, store::Params params,
                                 std::size_t bytes = std::numeric_limits<std::size_t>::max());
std::size_t bytes_of(const std::vector<Entry>& entries);
// What a reader of the whole log holds at a time.
inline constexpr std::size_t page_bytes = 1'000'000;

// Whether its call had no row, and went to the server with that fingerprint.
bool was_sent_to(store::Sql& sql, const Entry& entry, std::string_view fingerprint);

// For retention, in a write transaction.
void remove(store::Sql& sql, const Entry& entry);

// Every entry, oldest first.
void for_each(store::Sql& sql, const std::function<void(const Entry&)>& visit);

}  // namespace vitrine::audit
