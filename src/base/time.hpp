#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace vitrine::base {

// Milliseconds since the Unix epoch: how times are stored and sent.
using Timestamp = std::int64_t;

Timestamp now();

inline Timestamp from_now(std::chrono::milliseconds offset) {
  return now() + offset.count();
}

// As in 2026-03-01T09:30:00.250Z.
std::string iso_8601(Timestamp time);

}  // namespace vitrine::base
