#pragma once

#include "chat/conversations.hpp"

namespace vitrine::chat {

// The conversation for reading: what was said, and each card's tool, arguments and outcome.
std::string as_markdown(const Transcript& transcript);

}  // namespace vitrine::chat
