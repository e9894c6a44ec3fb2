#pragma once

#include "gate/ledger.hpp"
#include "gate/upstream/catalogue.hpp"
#include "gate/view_rows.hpp"

namespace vitrine::gate {

// Opens and closes the views that apps run in. Each task throws Refusal or store::StoreError.
class Views {
 public:
  Views(store::Database& database, Catalogue& catalogue, const Ledger& ledger)
      : database_(database), catalogue_(catalogue), ledger_(ledger) {}

  // The app that the card's tool names: fresh from its server, or else as it last drew this card.
  Task<apps::Template> own_app(const Call& card);

  // Binds a new view to the card's user, conversation and server, and to the template.
  Task<View> open(const Call& card, const apps::Template& app);

  Task<> close(const std::string& user, const std::string& id);

 private:
  store::Database& database_;
  Catalogue& catalogue_;
  const Ledger& ledger_;
};

// Removes the view with its grants, and cancels its calls that wait for approval.
void close_view(store::Transaction& transaction, const Ledger& ledger, const std::string& id);

}  // namespace vitrine::gate
