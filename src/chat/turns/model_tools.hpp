#pragma once

#include "chat/workshop.hpp"

namespace vitrine::chat {

// Gives the gate the host tools that only the model calls.
void add_model_tools(const Workshop& workshop);

}  // namespace vitrine::chat
