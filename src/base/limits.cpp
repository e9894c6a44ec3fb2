#include "base/limits.hpp"

#include <fmt/core.h>

#include <array>

namespace vitrine::limits {
namespace {

using enum Limit::Unit;

std::atomic<bool> is_configured = false;

}  // namespace

constinit Limit request_bytes("requestMB", 16, megabytes);
constinit Limit upload_bytes("uploadsMB", 512, megabytes);
constinit Limit message_bytes("messageMB", 64, megabytes);
constinit Limit template_bytes("templateMB", 16, megabytes);
constinit Limit argument_depth("argumentDepth", 200);
constinit Limit schema_time("schemaMs", 500, milliseconds);
constinit Limit subschemas("subschemas", 100000);
constinit Limit connections("connections", 20000);
constinit Limit calls("calls", 4000);
constinit Limit calls_per_server("callsPerServer", 1000);
constinit Limit calls_per_user("callsPerUser", 2000);
constinit Limit stop_time("stopSeconds", 10, seconds);
constinit Limit views_per_user("viewsPerUser", 1000);
constinit Limit view_message_bytes("viewMessageMB", 10, megabytes);
constinit Limit view_rate("viewMessagesPerSecond", 100);
constinit Limit view_calls("viewCalls", 100);
constinit Limit view_chat_rate("viewChatMessagesPerMinute", 20);
constinit Limit view_state_bytes("viewStateMB", 1, megabytes);
constinit Limit storage_bytes("storageMB", 5, megabytes);
constinit Limit model_input_bytes("modelInputMB", 4, megabytes);
constinit Limit download_bytes("downloadMB", 50, megabytes);
constinit Limit chat_message_bytes("chatMessageKB", 200, kilobytes);
constinit Limit saved_views("savedViews", 1000);

std::size_t Limit::get() const {
  const auto value = static_cast<std::size_t>(value_.load(std::memory_order_relaxed));
  if (unit_ == megabytes) return value << 20;
  return unit_ == kilobytes ? value * 1000 : value;
}

std::chrono::milliseconds Limit::time() const {
  return std::chrono::milliseconds(value_ * (unit_ == seconds ? 1000 : 1));
}

std::string Limit::text() const {
  constexpr std::array suffixes{"", " KB", " MB", " ms", " s"};
  const std::string amount = std::to_string(value_) + suffixes.at(static_cast<std::size_t>(unit_));
  return is_configured ? fmt::format("{} (limits.{})", amount, key_) : amount;
}

void configure(const Choose& choose) {
  for (Limit* limit : {&request_bytes,  &upload_bytes,       &message_bytes,  &template_bytes,
                       &argument_depth, &schema_time,        &subschemas,     &connections,
                       &calls,          &calls_per_server,   &calls_per_user, &stop_time,
                       &views_per_user, &view_message_bytes, &view_rate,      &view_calls,
                       &view_chat_rate, &view_state_bytes,   &storage_bytes,  &model_input_bytes,
                       &download_bytes, &chat_message_bytes, &saved_views}) {
    limit->value_ = choose(limit->key_, limit->usual_);
  }
  is_configured = true;
}

}  // namespace vitrine::limits
