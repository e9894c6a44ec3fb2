#pragma once

#include <optional>

#include "async/loop.hpp"
#include "model/fault.hpp"

namespace vitrine::model {

// What `retry-after-ms` or `Retry-After` asks for.
std::optional<async::Duration> asked_wait(const net::Headers& headers);

// How long to wait before sending the request again, or nothing to give up.
std::optional<async::Duration> wait_before_retry(const Fault& fault, int retries_so_far);

}  // namespace vitrine::model
