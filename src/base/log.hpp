#pragma once

#include <fmt/core.h>

#include <string_view>

// The log goes to stderr, one line to a message. Any thread may write to it.
namespace vitrine::log {

enum class Level { info, warning, error };

// Control characters are escaped, so that a peer's text cannot forge a line or drive a terminal.
void write(Level level, std::string_view message);

template <class... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::info, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void warning(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::warning, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::error, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace vitrine::log
