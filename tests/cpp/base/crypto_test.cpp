#include "base/crypto.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace vitrine::base {
namespace {

// The example of FIPS 180-2.
TEST(Crypto, HashesWithSha256) {
  EXPECT_EQ(sha256_hex("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(to_base64(sha256("abc")), "ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=");
}

TEST(Crypto, TellsSecretsApart) {
  EXPECT_TRUE(same_secret("secret", "secret"));
  EXPECT_FALSE(same_secret("secret", "secret "));
  EXPECT_FALSE(same_secret("secret", ""));
}

TEST(Crypto, OrderedIdsSortByTimeAndKeepAllTheirRandomBits) {
  const std::string first = ordered_id();
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  const std::string second = ordered_id();
  EXPECT_THAT(first, testing::MatchesRegex("[0-9a-f]{44}"));
  EXPECT_LT(first.substr(0, 12), second.substr(0, 12));
  EXPECT_NE(first.substr(12), second.substr(12));
}

}  // namespace
}  // namespace vitrine::base
