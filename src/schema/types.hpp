#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <string_view>

#include "json/value.hpp"

namespace vitrine::schema {

// A set of the types that the `type` keyword names.
class Types {
 public:
  static std::optional<Types> named(std::string_view name);

  void add(Types more) { members_ |= more.members_; }
  bool empty() const { return members_.none(); }
  bool only_null() const { return members_ == 1; }
  bool admit(const json::Value& value) const;

  // As in "text or a number". Null is named only if it is all there is.
  std::string describe() const;

 private:
  std::bitset<7> members_;
};

}  // namespace vitrine::schema
