#pragma once

#include "gate/call.hpp"
#include "gate/upstream/tool.hpp"
#include "store/database.hpp"

// The card of a call that a model is still writing. Nothing has been asked of the gate yet, so
// nothing here is audited.
namespace vitrine::gate::preparing {

// Returns the id under which the call is later submitted.
std::string begin(store::Transaction& transaction, const Caller& caller, const std::string& server,
                  const Tool& tool);

// The last two do nothing to a call that is no longer being prepared.

// Shows the arguments so far, of a read. An app gets a write's arguments only after approval.
void show(store::Transaction& transaction, const std::string& id, std::string_view beginning);
void end(store::Transaction& transaction, const std::string& id, State state,
         std::string_view message);

}  // namespace vitrine::gate::preparing
