#pragma once

#include "host/services.hpp"

namespace vitrine::host {

struct CardApp {
  gate::SharedTemplate app;
  bool built_in = false;
  // Anything but `approved` says why a built-in screen stands in for the tool's own app.
  gate::PinState own_app = gate::PinState::approved;
  std::vector<std::string> pin_changes;  // The ids of the tool's.
};

// What draws a card: its tool's own app, or the one that its result embeds, or a built-in screen.
// Throws gate::Refusal.
Task<CardApp> app_for(const Services& services, const gate::Call& card);

}  // namespace vitrine::host
