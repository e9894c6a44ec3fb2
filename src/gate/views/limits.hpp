#pragma once

#include <cstdint>

// What one view may send and keep. docs/sandbox.md lists these.
namespace vitrine::gate::view_limits {

inline constexpr std::size_t megabyte = std::size_t{1} << 20;

inline constexpr std::size_t message_bytes = 10 * megabyte;
inline constexpr int message_burst = 500;
inline constexpr int messages_per_second = 100;
inline constexpr std::int64_t open_calls = 100;

inline constexpr std::size_t download_bytes = 50 * megabyte;
inline constexpr std::size_t download_files = 20;

inline constexpr std::size_t state_bytes = megabyte;
inline constexpr std::size_t storage_bytes = 5 * megabyte;
inline constexpr std::size_t storage_keys = 10'000;
// Of each thing that is kept for the model: a message, the context, the list of tools.
inline constexpr std::size_t model_input_bytes = 4 * megabyte;
inline constexpr std::int64_t chat_messages_per_minute = 20;
inline constexpr std::size_t own_tools = 50;

}  // namespace vitrine::gate::view_limits
