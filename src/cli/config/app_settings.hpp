#pragma once

#include "apps/settings.hpp"
#include "cli/config/config_file.hpp"

namespace vitrine::cli {

// `settings` with each key of an `apps` object put in its place. Throws ConfigError.
apps::Settings read_app_settings(ConfigFile& file, const Setting& object, apps::Settings settings);

}  // namespace vitrine::cli
