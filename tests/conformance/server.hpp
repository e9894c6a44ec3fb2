#pragma once

#include <vitrine/server.hpp>

// The suite fixes the names of all that this server offers, and wants each to have a description.
namespace conformance {

template <class Handler>
void add_tool(vitrine::Server& server, const std::string& name, Handler handler) {
  server.tool({.name = name, .description = "For the conformance suite"}, std::move(handler));
}

// The tools and the prompt that ask the client for input.
void add_asking(vitrine::Server& server);

}  // namespace conformance
