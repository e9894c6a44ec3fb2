#pragma once

#include "chat/saved_views.hpp"
#include "gate/refusal.hpp"
#include "host/sites.hpp"
#include "model/settings.hpp"

// The JSON that the host page reads. web/host/api/types.ts describes each shape.
namespace vitrine::host::wire {

// What a shared server is and prints is for admins alone.
json::Raw server(const gate::Upstream& server, const std::optional<gate::Account::Status>& account,
                 bool for_admin);
json::Raw tool(const std::string& server, const gate::Tool& tool, bool confirms);
json::Raw conversation(const chat::Conversation& conversation);
json::Raw saved_view(const chat::SavedView& view, const std::string& reader);
json::Raw call(const gate::Call& call);
json::Raw approval(const gate::Call& call);
json::Raw grant(const gate::Grant& grant);
json::Raw consent(const gate::Consent& consent);
json::Raw refusal(const gate::Refusal& refusal);

// web/host/api/chat-types.ts has these.
json::Raw model(const model::Settings& model);
json::Raw message(const chat::Message& message);
json::Raw turn(const chat::Turn& turn);
json::Raw question(const gate::Question& question);
json::Raw transcript(const chat::Transcript& transcript);

// web/host/api/view-types.ts has this one. `ui` is the metadata of the template.
json::Raw view(store::Sql& sql, const gate::OpenedView& opened, const json::Raw& tool,
               const json::Value& ui, const Origins& origins);

}  // namespace vitrine::host::wire
