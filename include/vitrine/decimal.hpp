#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vitrine {

// An exact decimal number, for money. In JSON it is a number that keeps its decimals: 19.90 is
// read as Decimal(1990, 2) and written as 19.90 again.
class Decimal {
 public:
  Decimal() = default;

  // units / 10^scale. Throws std::out_of_range unless the scale is 0 to 18.
  Decimal(std::int64_t units, int scale);

  // Reads a number such as -19.90 or 1e3. Nothing for other text, or if it does not fit.
  static std::optional<Decimal> parse(std::string_view text);

  std::int64_t units() const { return units_; }
  int scale() const { return scale_; }

  // The same value with that many decimals. Nothing if it would be rounded, or does not fit.
  std::optional<Decimal> with_scale(int scale) const;

  std::string text() const;

 private:
  std::int64_t units_ = 0;
  int scale_ = 0;
};

}  // namespace vitrine
