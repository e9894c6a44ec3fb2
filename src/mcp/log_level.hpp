#pragma once

#include <array>

#include "base/enum_names.hpp"
#include "json/raw.hpp"

namespace vitrine::mcp {

enum class LogLevel { debug, info, notice, warning, error, critical, alert, emergency };

constexpr auto names_of(LogLevel) {
  return std::to_array<std::string_view>(
      {"debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"});
}

// Nothing for a value that names none.
inline std::optional<LogLevel> log_level_in(const json::Raw& name) {
  return base::from_name<LogLevel>(name.value().string());
}

}  // namespace vitrine::mcp
