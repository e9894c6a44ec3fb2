#include "vitrine/decimal.hpp"

#include <gmock/gmock.h>

#include <random>

namespace vitrine {
namespace {

std::string text_of(const std::optional<Decimal>& number) {
  return number ? number->text() : "nothing";
}

TEST(Decimal, KeepsItsDecimals) {
  for (const char* text : {"0", "19.90", "-0.05", "0.000", "9223372036854775807",
                           "-9.223372036854775808", "0.000000000000000001"}) {
    EXPECT_EQ(text_of(Decimal::parse(text)), text);
  }
}

TEST(Decimal, ReadsExponents) {
  EXPECT_EQ(text_of(Decimal::parse("1e3")), "1000");
  EXPECT_EQ(text_of(Decimal::parse("1.999E+1")), "19.99");
  EXPECT_EQ(text_of(Decimal::parse("-15e-3")), "-0.015");
  EXPECT_EQ(text_of(Decimal::parse("0e30000")), "0");
}

TEST(Decimal, RefusesWhatIsNoNumberOrDoesNotFit) {
  for (const char* text : {"", "-", ".5", "5.", "1.2.3", "1,5", " 1", "+1", "1.-5", "1e", "1e+-2",
                           "9223372036854775808", "1e19", "1e-19", "1e99999999999"}) {
    EXPECT_EQ(text_of(Decimal::parse(text)), "nothing") << text;
  }
  EXPECT_THROW(Decimal(1, 19), std::out_of_range);
}

TEST(Decimal, ChangesScaleOnlyWithoutLoss) {
  EXPECT_EQ(text_of(Decimal(199, 1).with_scale(2)), "19.90");
  EXPECT_EQ(text_of(Decimal(1900, 2).with_scale(0)), "19");
  EXPECT_EQ(text_of(Decimal(1990, 2).with_scale(0)), "nothing");
  EXPECT_EQ(text_of(Decimal(10, 0).with_scale(18)), "nothing");
}

TEST(Decimal, ReadsBackWhatItWrites) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000; ++round) {
    const Decimal number(static_cast<std::int64_t>(random()) >> (round % 64), round % 19);
    const Decimal again = Decimal::parse(number.text()).value();
    EXPECT_EQ(std::pair(again.units(), again.scale()), std::pair(number.units(), number.scale()));
  }
}

}  // namespace
}  // namespace vitrine
