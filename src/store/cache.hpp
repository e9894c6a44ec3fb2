#pragma once

#include <map>

#include "store/database.hpp"

namespace vitrine::store {

// Rows that are read on every request and seldom change. All are forgotten when the topic is
// announced. What is not found is not kept, so unknown keys cost no memory.
template <class T>
class Cache {
 public:
  using Find = std::function<std::optional<T>(Sql&, const std::string& key)>;

  Cache(Database& database, std::string_view topic, Find find)
      : database_(database),
        find_(std::move(find)),
        subscription_(database.subscribe([this, topic](const std::string& changed) {
          if (!changed.empty() && changed != topic) return;
          known_.clear();
          ++changes_;
        })) {}

  Task<std::optional<T>> get(std::string key) {
    if (const auto kept = known_.find(key); kept != known_.end()) co_return kept->second;
    const std::int64_t before = changes_;
    std::optional<T> found = co_await database_.read([&](Sql& sql) { return find_(sql, key); });
    if (found && changes_ == before) known_.emplace(key, *found);
    co_return found;
  }

  // From a reading that begins after this call. Those who ask at the same moment share one.
  Task<std::optional<T>> read_afresh(std::string key) {
    const auto [entry, is_first] = readings_.try_emplace(key);
    if (is_first) entry->second = std::make_shared<Reading>(async::Event(database_.loop()));
    const std::shared_ptr<Reading> reading = entry->second;
    if (is_first) {
      co_await database_.loop().yield();
      readings_.erase(key);
      try {
        reading->found = co_await database_.read([&](Sql& sql) { return find_(sql, key); });
      } catch (const std::exception&) {
        reading->error = std::current_exception();
      }
      reading->done.set();
    }
    co_await reading->done.wait();
    if (reading->error) std::rethrow_exception(reading->error);
    co_return reading->found;
  }

 private:
  struct Reading {
    async::Event done;
    std::optional<T> found;
    std::exception_ptr error;
  };

  Database& database_;
  Find find_;
  std::map<std::string, T> known_;
  std::map<std::string, std::shared_ptr<Reading>> readings_;  // That have yet to begin.
  std::int64_t changes_ = 0;
  base::Subscription subscription_;
};

}  // namespace vitrine::store
