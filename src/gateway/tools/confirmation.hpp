#pragma once

#include "gateway/tools/exchange.hpp"

namespace vitrine::gateway {

// Asks an outside host's user about a call that the gate has wait: with a draft on a screen, in an
// elicitation, or on the web host. Both throw Refusal.

// Submits the request, and gives its result or what the client is to do next.
Task<json::Raw> submit_or_ask(Exchange& exchange, calls::Request&& request,
                              const ToolIndex::Entry& listed, bool can_show_draft);
// For `vitrine/commit_draft` and `vitrine/reject_draft`.
Task<json::Raw> decide_draft(Exchange& exchange, std::string_view tool, json::Raw arguments);

}  // namespace vitrine::gateway
