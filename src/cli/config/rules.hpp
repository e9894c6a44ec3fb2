#pragma once

#include "cli/config/config_file.hpp"
#include "gate/rules/rules.hpp"

namespace vitrine::cli {

// The keys `roles`, `profiles`, `systems` (without their servers), `policy` and `rateLimits`.
// Throws ConfigError.
gate::Rules read_rules(const ConfigFile& file);

// One name, or a list of them.
gate::Patterns read_patterns(const json::Value& value);

}  // namespace vitrine::cli
