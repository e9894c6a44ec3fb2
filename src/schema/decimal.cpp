#include "schema/decimal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>

namespace vitrine::schema {
namespace {

// The JSON parser refuses an exponent that does not fit.
std::int64_t read_exponent(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  std::int64_t exponent = 0;
  std::from_chars(text.data(), text.data() + text.size(), exponent);
  return exponent;
}

// Whether one whole number divides another, both given as digits.
bool divides(const std::string& divisor, std::string_view digits) {
  constexpr std::size_t digits_per_step = 18;
  const boost::multiprecision::cpp_int modulus(divisor);
  boost::multiprecision::cpp_int remainder;
  for (std::size_t at = 0; at < digits.size(); at += digits_per_step) {
    std::uint64_t part = 0;
    std::uint64_t scale = 1;
    for (const char digit : digits.substr(at, digits_per_step)) {
      part = part * 10 + (digit - '0');
      scale *= 10;
    }
    remainder *= scale;
    remainder += part;
    remainder %= modulus;
  }
  return remainder.is_zero();
}

}  // namespace

Decimal::Decimal(std::string_view text) {
  const std::size_t mark = text.find_first_of("eE");
  const std::string_view mantissa = text.substr(0, mark);
  for (const char c : mantissa) {
    if (c >= (digits_.empty() ? '1' : '0')) digits_ += c;
  }
  if (digits_.empty()) return;

  sign_ = text.starts_with('-') ? -1 : 1;
  if (mark != std::string_view::npos) exponent_ = read_exponent(text.substr(mark + 1));
  if (const std::size_t point = mantissa.find('.'); point != std::string_view::npos) {
    exponent_ -= std::ssize(mantissa.substr(point + 1));
  }
  for (; digits_.back() == '0'; digits_.pop_back()) ++exponent_;
}

bool Decimal::is_multiple_of(const Decimal& divisor) const {
  if (sign_ == 0) return true;
  if (exponent_ < divisor.exponent_) return false;
  // Each zero adds a factor of 2 and of 5, and the divisor has under four of either for each digit.
  const auto zeros =
      std::min<std::int64_t>(exponent_ - divisor.exponent_, 4 * std::ssize(divisor.digits_));
  return divides(divisor.digits_, digits_ + std::string(zeros, '0'));
}

std::string Decimal::canonical() const {
  return fmt::format("{}{}e{}", sign_ < 0 ? '-' : '+', digits_, exponent_);
}

std::strong_ordering Decimal::operator<=>(const Decimal& other) const {
  if (sign_ != other.sign_) return sign_ <=> other.sign_;
  auto by_size = exponent_ + std::ssize(digits_) <=> other.exponent_ + std::ssize(other.digits_);
  if (std::is_eq(by_size)) by_size = digits_ <=> other.digits_;
  return sign_ < 0 ? 0 <=> by_size : by_size;
}

}  // namespace vitrine::schema
