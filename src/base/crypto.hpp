#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vitrine::base {

// 128 random bits in hex: an id that cannot be guessed, or a secret.
std::string random_id();
inline constexpr std::size_t random_id_length = 32;

// The time in 12 hex digits, and then a random id. An index of these grows at its end only.
std::string ordered_id();

std::string sha256(std::string_view bytes);
std::string sha256_hex(std::string_view bytes);
// Of the parts, one after another.
std::string sha256_hex(std::initializer_list<std::string_view> parts);
std::string hmac_sha256(std::string_view key, std::string_view bytes);

// Takes the same time wherever the two differ.
bool same_secret(std::string_view a, std::string_view b);

std::string to_base64(std::string_view bytes);
std::optional<std::string> from_base64(std::string_view text);

// The alphabet for URLs, with no padding.
std::string to_base64url(std::string_view bytes);
std::optional<std::string> from_base64url(std::string_view text);

}  // namespace vitrine::base
