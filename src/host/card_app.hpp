#pragma once

#include "host/services.hpp"

namespace vitrine::host {

struct CardApp {
  gate::SharedTemplate app;
  bool built_in = false;
};

// What draws a card: its tool's own app, else one that its result embeds, else a built-in screen.
// Throws gate::Refusal.
Task<CardApp> app_for(const Services& services, const gate::Call& card);

}  // namespace vitrine::host
