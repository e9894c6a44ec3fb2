#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "schema/deadline.hpp"

namespace vitrine::schema {

// A regular expression as JavaScript reads it. Any thread may use one.
class Pattern {
 public:
  enum class Outcome { found, not_found, too_costly, broken };

  explicit Pattern(std::string source);

  const std::string& source() const { return source_; }
  // Why every search is `broken`. Empty if the pattern compiled.
  const std::string& fault() const { return fault_; }

  Outcome search(std::string_view text, Deadline& deadline) const;

 private:
  struct Code;
  std::string source_;
  std::string fault_;
  std::shared_ptr<const Code> code_;
};

}  // namespace vitrine::schema
