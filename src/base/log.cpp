#include "base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include "base/text.hpp"

namespace vitrine::log {
namespace {

spdlog::logger make_logger() {
  spdlog::logger logger("vitrine", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  logger.set_pattern("%H:%M:%S %^%l%$ %v");
  return logger;
}

}  // namespace

void write(Level level, std::string_view message) {
  static spdlog::logger logger = make_logger();
  constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  const std::string line = base::escape_controls(message);
  logger.log(levels.at(static_cast<std::size_t>(level)), spdlog::string_view_t(line));
}

}  // namespace vitrine::log
