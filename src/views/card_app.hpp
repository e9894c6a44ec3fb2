#pragma once

#include "calls/services.hpp"
#include "views/views.hpp"

namespace vitrine::views {

struct CardApp {
  upstream::SharedTemplate app;
  bool built_in = false;
  // Anything but `approved` says why a built-in screen stands in for the tool's own app.
  access::PinState own_app = access::PinState::approved;
  std::vector<std::string> pin_changes;  // The ids of the tool's.
};

// It is hashed once. Any thread may call this.
upstream::SharedTemplate built_in_template();

// What draws a card: its tool's own app, or the one that its result embeds, or a built-in screen.
// Throws Refusal.
Task<CardApp> app_for(const calls::Services& services, const Views& views, const calls::Call& card);

}  // namespace vitrine::views
