#pragma once

#include "chat/conversations.hpp"
#include "gate/audit/log.hpp"
#include "gate/refusal.hpp"

// The JSON that the host page reads. web/host/api/types.ts describes each shape.
namespace vitrine::host::wire {

json::Raw server(const gate::Upstream& server);
json::Raw tool(const std::string& server, const gate::Tool& tool);
json::Raw conversation(const chat::Conversation& conversation);
json::Raw call(const gate::Call& call);
json::Raw approval(const gate::Call& call);
json::Raw grant(const gate::Grant& grant);
json::Raw audit_entry(const gate::audit::Entry& entry);
json::Raw refusal(const gate::Refusal& refusal);

}  // namespace vitrine::host::wire
