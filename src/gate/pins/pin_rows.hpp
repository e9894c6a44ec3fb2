#pragma once

#include "gate/pins/pin.hpp"
#include "store/sql.hpp"

namespace vitrine::gate {

// One of the two tables of pins. Each holds one version for a server, tool and kind.
class PinTable {
 public:
  explicit constexpr PinTable(std::string_view name) : name_(name) {}

  // By server, tool and kind.
  std::vector<Pin> all(store::Sql& sql) const;
  std::vector<Pin> of_tool(store::Sql& sql, const std::string& server,
                           const std::string& tool) const;
  // Whichever version stands where `like` would.
  std::optional<Pin> find(store::Sql& sql, const Pin& like) const;
  // The templates of that server's tools that have that URI and have been read.
  std::vector<Pin> with_uri(store::Sql& sql, const Pin& like) const;
  std::int64_t count(store::Sql& sql) const;

  // Both drop the HTML of the version that goes, unless something else needs it.
  void save(store::Sql& sql, const Pin& pin) const;
  void remove(store::Sql& sql, const Pin& pin) const;

 private:
  std::vector<Pin> where(store::Sql& sql, std::string_view condition, store::Params params) const;

  std::string_view name_;
};

inline constexpr PinTable approved_pins("pins");
inline constexpr PinTable pin_changes("pin_changes");

}  // namespace vitrine::gate
