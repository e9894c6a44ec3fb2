#include "model/retry.hpp"

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <random>

#include "base/time.hpp"

namespace vitrine::model {
namespace {

using Kind = Fault::Kind;
using namespace std::chrono_literals;

constexpr int retries_when_busy = 6;
constexpr int retries_after_error = 2;
constexpr async::Duration first_wait = 500ms;
constexpr async::Duration longest_own_wait = 8s;
// Past this, the user is told the time instead of being kept waiting.
constexpr async::Duration longest_asked_wait = 60s;

std::optional<async::Duration> as_number(const std::string& text, double unit_ms) {
  char* end = nullptr;
  const double count = std::strtod(text.c_str(), &end);
  constexpr double a_year_ms = 365 * 86'400e3;
  if (text.empty() || *end != '\0' || !(count >= 0)) return std::nullopt;
  return async::Duration(static_cast<std::int64_t>(std::min(count * unit_ms, a_year_ms)));
}

std::optional<async::Duration> as_date(const std::string& text) {
  std::tm time{};
  if (strptime(text.c_str(), "%a, %d %b %Y %H:%M:%S GMT", &time) == nullptr) return std::nullopt;
  return std::max(async::Duration(timegm(&time) * 1000 - base::now()), 0ms);
}

int retries_for(const Fault& fault) {
  const auto told = net::find_header(fault.headers, "x-should-retry");
  if (told == "false") return 0;
  switch (fault.kind) {
    case Kind::rate_limit:
    case Kind::overloaded:
      return retries_when_busy;
    case Kind::server_error:
    case Kind::unreachable:
    case Kind::broken:
      return retries_after_error;
    default:
      return told == "true" ? retries_after_error : 0;
  }
}

}  // namespace

std::optional<async::Duration> asked_wait(const net::Headers& headers) {
  const auto header = [&](std::string_view name) {
    return std::string(net::find_header(headers, name).value_or(""));
  };
  if (const auto exact = as_number(header("retry-after-ms"), 1)) return exact;
  if (const auto seconds = as_number(header("retry-after"), 1000)) return seconds;
  return as_date(header("retry-after"));
}

std::optional<async::Duration> wait_before_retry(const Fault& fault, int retries_so_far) {
  if (retries_so_far >= retries_for(fault)) return std::nullopt;
  // A wait of nothing, or a date that a skewed clock puts in the past, is no reason to hammer.
  if (const auto asked = asked_wait(fault.headers); asked > 0ms) {
    return *asked <= longest_asked_wait ? asked : std::nullopt;
  }
  // Up to a quarter less, so that turns that failed together do not come back together.
  const auto full = std::min(first_wait * (1 << retries_so_far), longest_own_wait).count();
  std::random_device random;
  return async::Duration(std::uniform_int_distribution(full * 3 / 4, full)(random));
}

}  // namespace vitrine::model
