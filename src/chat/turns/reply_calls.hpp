#pragma once

#include "chat/message_rows.hpp"
#include "chat/turns/lease.hpp"

namespace vitrine::chat {

// Sends a finished reply's calls through the gate, side by side, waits for all to end, and keeps
// in the reply what the model is to read of each. No call that was sent before is sent again.
// A result above `result_bytes` becomes a digest. Throws LeaseLost or store::StoreError.
Task<> settle_calls(const Lease& lease, Message reply, std::size_t result_bytes);

}  // namespace vitrine::chat
