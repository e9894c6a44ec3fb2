#include "net/trace.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace vitrine::net {
namespace {

bool is_traceparent(std::string_view text) {
  const auto parts = base::split(text, '-');
  const auto is_hex = [&](std::size_t i, std::size_t digits) {
    return parts[i].size() == digits &&
           parts[i].find_first_not_of("0123456789abcdef") == std::string_view::npos;
  };
  const auto is_id = [&](std::size_t i, std::size_t digits) {
    return is_hex(i, digits) && parts[i].find_first_not_of('0') != std::string_view::npos;
  };
  return parts.size() == 4 && is_hex(0, 2) && parts[0] != "ff" && is_id(1, 32) && is_id(2, 16) &&
         is_hex(3, 2);
}

bool is_short_ascii(std::string_view text, std::size_t limit) {
  return text.size() <= limit &&
         std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

}  // namespace

Trace Trace::of(std::string_view parent, std::string_view state) {
  constexpr std::size_t max_state_bytes = 512;
  if (parent.empty() || !is_traceparent(parent)) return {};
  return {.parent = std::string(parent),
          .state = std::string(is_short_ascii(state, max_state_bytes) ? state : "")};
}

Trace Trace::of(const Headers& headers) {
  constexpr std::size_t max_id_bytes = 200;
  const auto header = [&](std::string_view name) {
    return find_header(headers, name).value_or("");
  };
  Trace trace = of(header("traceparent"), header("tracestate"));
  if (const auto id = header(request_id_header); is_short_ascii(id, max_id_bytes))
    trace.request_id = id;
  return trace;
}

std::string_view Trace::trace_id() const {
  return parent.empty() ? "" : base::split(parent, '-')[1];
}

}  // namespace vitrine::net
