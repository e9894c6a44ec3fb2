#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

// What the config's `limits` can set. Like the system's own limits they hold for the whole process,
// and any thread may read them. docs/limits.md says what each is for.
namespace vitrine::limits {

// Takes a key and its default, and returns the value.
using Choose = std::function<std::int64_t(std::string_view, std::int64_t)>;

class Limit {
 public:
  enum class Unit { count, kilobytes, megabytes, milliseconds, seconds };

  constexpr Limit(std::string_view key, std::int64_t usual, Unit unit = Unit::count)
      : key_(key), usual_(usual), unit_(unit), value_(usual) {}

  // A count, or bytes.
  std::size_t get() const;
  std::chrono::milliseconds time() const;
  // For a refusal, as in "64 MB (limits.messageMB)".
  std::string text() const;

 private:
  friend void configure(const Choose&);

  std::string_view key_;
  std::int64_t usual_;
  Unit unit_;
  std::atomic<std::int64_t> value_;
};

extern Limit request_bytes;
extern Limit upload_bytes;
extern Limit message_bytes;
extern Limit template_bytes;
extern Limit argument_depth;
extern Limit schema_time;
extern Limit subschemas;
extern Limit connections;
extern Limit calls;
extern Limit calls_per_server;
extern Limit calls_per_user;
extern Limit stop_time;
extern Limit views_per_user;
extern Limit view_message_bytes;
extern Limit view_rate;
extern Limit view_calls;
extern Limit view_chat_rate;
extern Limit view_state_bytes;
extern Limit storage_bytes;
extern Limit model_input_bytes;
extern Limit download_bytes;
extern Limit chat_message_bytes;
extern Limit saved_views;

// Refusals name the keys only after this, since a program on the SDK has no such config.
void configure(const Choose& choose);

}  // namespace vitrine::limits
