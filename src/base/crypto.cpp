#include "base/crypto.hpp"

// OpenSSL's SHA-256 uses the processor's own instructions, which libsodium's does not. Its older
// interface needs no providers loaded.
#define OPENSSL_API_COMPAT 10101

#include <fmt/compile.h>
#include <openssl/sha.h>
#include <sodium.h>

#include <array>
#include <span>
#include <stdexcept>
#include <utility>

#include "base/time.hpp"

namespace vitrine::base {
namespace {

const unsigned char* unsigned_bytes(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

std::string to_hex(std::span<const unsigned char> bytes) {
  std::string hex(bytes.size() * 2, '\0');
  sodium_bin2hex(hex.data(), hex.size() + 1, bytes.data(), bytes.size());
  return hex;
}

std::array<unsigned char, SHA256_DIGEST_LENGTH> hash_of(
    std::initializer_list<std::string_view> parts) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> hash{};
  SHA256_CTX state;
  SHA256_Init(&state);
  for (const std::string_view part : parts) SHA256_Update(&state, part.data(), part.size());
  SHA256_Final(hash.data(), &state);
  return hash;
}

std::string encode(std::string_view bytes, int variant) {
  std::string text(sodium_base64_encoded_len(bytes.size(), variant) - 1, 0);
  sodium_bin2base64(text.data(), text.size() + 1, unsigned_bytes(bytes), bytes.size(), variant);
  return text;
}

std::optional<std::string> decode(std::string_view text, const char* ignored, int variant) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), ignored, &size, nullptr, variant) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

std::string random_id() {
  static const bool ready = sodium_init() >= 0;
  if (!ready) throw std::runtime_error("libsodium could not start");
  // One call of the system serves many ids. No child that is forked makes any.
  constexpr std::size_t id_bytes = random_id_length / 2;
  thread_local std::array<unsigned char, 16 * id_bytes> drawn;
  thread_local std::span<unsigned char> unused;
  if (unused.empty()) {
    randombytes_buf(drawn.data(), drawn.size());
    unused = drawn;
  }
  return to_hex(std::exchange(unused, unused.subspan(id_bytes)).first(id_bytes));
}

std::string ordered_id() {
  return fmt::format(FMT_COMPILE("{:012x}{}"), now(), random_id());
}

std::string sha256(std::string_view bytes) {
  const auto hash = hash_of({bytes});
  return {hash.begin(), hash.end()};
}

std::string sha256_hex(std::string_view bytes) {
  return to_hex(hash_of({bytes}));
}

std::string sha256_hex(std::initializer_list<std::string_view> parts) {
  return to_hex(hash_of(parts));
}

std::string hmac_sha256(std::string_view key, std::string_view bytes) {
  crypto_auth_hmacsha256_state state;
  std::array<unsigned char, crypto_auth_hmacsha256_BYTES> code{};
  crypto_auth_hmacsha256_init(&state, unsigned_bytes(key), key.size());
  crypto_auth_hmacsha256_update(&state, unsigned_bytes(bytes), bytes.size());
  crypto_auth_hmacsha256_final(&state, code.data());
  return {code.begin(), code.end()};
}

bool same_secret(std::string_view a, std::string_view b) {
  return sodium_memcmp(hash_of({a}).data(), hash_of({b}).data(), SHA256_DIGEST_LENGTH) == 0;
}

std::string to_base64(std::string_view bytes) {
  return encode(bytes, sodium_base64_VARIANT_ORIGINAL);
}

std::optional<std::string> from_base64(std::string_view text) {
  return decode(text, "\r\n", sodium_base64_VARIANT_ORIGINAL);
}

std::string to_base64url(std::string_view bytes) {
  return encode(bytes, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

std::optional<std::string> from_base64url(std::string_view text) {
  return decode(text, nullptr, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

}  // namespace vitrine::base
