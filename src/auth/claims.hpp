#pragma once

#include <string>

#include "auth/identity_provider.hpp"
#include "json/value.hpp"

// What the claims of a token must say, once it is known that the provider made them. These throw
// Failure.
namespace vitrine::auth {

void check_id_token(const json::Value& header, const json::Value& claims,
                    const ProviderSettings& settings, const std::string& nonce);

// `header` is null for the answer of an introspection, which may leave out `iss` and `exp`.
void check_access_token(const json::Value& header, const json::Value& claims,
                        const ProviderSettings& settings, const std::string& audience);

// Null if there is none by that name or at that path.
const json::Value& claim(const json::Value& claims, std::string_view name);

// `userinfo`, which may be null, fills in what the claims leave out.
Identity identity_in(const json::Value& claims, const json::Value& userinfo,
                     const ProviderSettings& settings);

}  // namespace vitrine::auth
