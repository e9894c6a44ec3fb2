#pragma once

#include "gateway/tools/exchange.hpp"

namespace vitrine::gateway {

// Waits for a call that was admitted to run, and gives its result as that client is to get it.
// Throws the refusal, and mcp::RpcError for an error that the server answers with.
Task<json::Raw> result_of(Exchange& exchange, calls::Admission&& admission);

// The second half of that, for a call that has ended.
Task<json::Raw> presented(Exchange& exchange, const calls::Call& call, access::PinState app_pin,
                          const calls::Answer& answer);

}  // namespace vitrine::gateway
