#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace vitrine::schema {

// An exact number. What an operation costs depends on the digits written, never on the exponent.
class Decimal {
 public:
  // Takes a valid JSON number.
  explicit Decimal(std::string_view text);

  int sign() const { return sign_; }
  std::size_t significant_digits() const { return digits_.size(); }
  bool is_integer() const { return exponent_ >= 0; }
  // The divisor is not zero.
  bool is_multiple_of(const Decimal& divisor) const;
  // The same for equal numbers, however they were written.
  std::string canonical() const;

  std::strong_ordering operator<=>(const Decimal& other) const;
  bool operator==(const Decimal& other) const = default;

 private:
  // The number is sign_ × digits_ × 10^exponent_.
  int sign_ = 0;
  std::string digits_;  // No zero at either end, so none at all for 0.
  std::int64_t exponent_ = 0;
};

}  // namespace vitrine::schema
