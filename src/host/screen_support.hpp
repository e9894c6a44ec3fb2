#pragma once

#include "host/services.hpp"

// What the built-in screens get from Vitrine beyond a tool's plain result.
namespace vitrine::host {

// The call's result with its descriptor, its exact arguments and, for a proposal, its draft.
// Throws gate::Refusal if the call has no result.
Task<json::Raw> result_for_screen(store::Database& database, const gate::Call& call);

// Adds `vitrine/describe_tool` and `vitrine/save_view` to the gate.
void add_screen_tools(const Services& services);

}  // namespace vitrine::host
