#pragma once

#include "cli/config/config_file.hpp"
#include "gate/server_settings.hpp"
#include "host/sign_ins.hpp"

namespace vitrine::cli {

// The key `signIn`. Throws ConfigError.
host::SignInSettings read_sign_in(const ConfigFile& file, const net::Environment& environment);

// An entry's key `oauth`, for a server whose endpoint has been read. Throws Unusable.
void read_oauth(const ConfigFile& file, const Setting& entry, const net::Environment& environment,
                gate::ServerSettings& server);

}  // namespace vitrine::cli
