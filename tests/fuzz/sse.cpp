// The input is an event stream.

#include "net/sse.hpp"

#include "base/text.hpp"
#include "fuzz.hpp"

namespace vitrine {
namespace {

using fuzz::require;

constexpr std::size_t max_event_bytes = 200;

struct Stream {
  std::vector<net::SseEvent> events;
  std::string last_id;
  std::optional<int> retry_ms;

  bool operator==(const Stream&) const = default;
};

// Nothing if an event is too large.
std::optional<Stream> read(const fuzz::Chunks& chunks, std::size_t limit) {
  net::SseParser parser(limit);
  std::vector<net::SseEvent> events;
  try {
    for (const std::string_view chunk : chunks) {
      for (net::SseEvent& event : parser.feed(chunk)) events.push_back(std::move(event));
    }
  } catch (const std::length_error&) {
    return std::nullopt;
  }
  return Stream{events, parser.last_id(), parser.retry_ms()};
}

}  // namespace

void fuzz_sse(std::string_view input) {
  const auto stream = read({input}, max_event_bytes);
  require(stream == read(fuzz::chunks_of(input), max_event_bytes),
          "any split gives the same events");
  if (!stream) return;
  require(!fuzz::has_any(stream->last_id, {"\r\n\0", 3}), "an id fits in a header");
  require(stream->retry_ms.value_or(0) >= 0, "a wait is not negative");
  for (const net::SseEvent& event : stream->events) {
    require(!base::trim(event.data).empty(), "an event has data");
    require(event.data.size() <= max_event_bytes, "an event is within the limit");
    if (fuzz::has_any(event.data, "\n")) continue;
    const auto again = read({net::format_sse(event.name, event.data)}, 2 * max_event_bytes);
    require(again && again->events == std::vector{event}, "an event reads back the same");
  }
}

}  // namespace vitrine
