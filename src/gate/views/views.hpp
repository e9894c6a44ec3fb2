#pragma once

#include "apps/csp.hpp"
#include "base/limits.hpp"
#include "gate/ledger.hpp"
#include "gate/rate_limit.hpp"
#include "gate/upstream/catalogue.hpp"
#include "gate/views/permissions.hpp"

namespace vitrine::gate {

// How many messages an app may send at once.
inline std::size_t view_burst() {
  return 5 * limits::view_rate.get();
}

// A new view, and the terms on which its app runs.
struct OpenedView {
  View view;
  apps::Settings settings;
  apps::Csp csp;
  Permissions permissions;
  bool real_origin = false;
};

// Opens and closes the views that apps run in. Each task throws Refusal or store::StoreError.
class Views {
 public:
  Views(store::Database& database, Catalogue& catalogue, const Ledger& ledger)
      : database_(database), catalogue_(catalogue), ledger_(ledger) {}

  // The app that the card's tool names: its server's present one, or else as it last drew this
  // card. With no app and the state `approved`, the tool no longer has one.
  Task<Upstream::JudgedApp> own_app(const Call& card, const Access& access);

  // The HTML of a template that was read ahead for this user, or has drawn a card of theirs.
  Task<std::string> html_of(const std::string& hash, const Person& person);

  // A card outlives its server's entry in the config.
  ServerSettings settings_of(const std::string& system, const std::string& server) const;

  struct Options {
    std::string sign_in;
    bool built_in = false;
    // Whether the sandbox has a wildcard domain, so that a view can have a host name of its own.
    bool wildcard = false;
  };
  // Binds a new view to the card's user, conversation and server, and to the template.
  Task<OpenedView> open(const Call& card, const HashedTemplate& app, Options options);

  // The user's open view, for one request of its app. This counts towards the view's rate.
  Task<View> admit_request(const std::string& user, const std::string& id);

  Task<> consent(const View& view, bool allowed);

  Task<> close(const std::string& user, const std::string& id);

 private:
  store::Database& database_;
  Catalogue& catalogue_;
  const Ledger& ledger_;
  std::set<std::string> logged_;  // Hashes.
  RateLimit rate_;
};

// Ends the view with its grants and its own tools, and cancels its calls that wait for approval.
void close_view(store::Transaction& transaction, const Ledger& ledger, const std::string& id);

}  // namespace vitrine::gate
