#pragma once

#include "apps/csp.hpp"
#include "calls/call.hpp"
#include "upstream/catalogue.hpp"
#include "views/permissions.hpp"
#include "views/rate_limit.hpp"

namespace vitrine::views {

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
  Views(store::Database& database, upstream::Catalogue& catalogue)
      : database_(database), catalogue_(catalogue) {}

  // The HTML of the screens, or of a template that was read ahead for this user, or has drawn a
  // card of theirs.
  Task<std::string> html_of(const std::string& hash, const access::Person& person);

  // A card outlives its server's entry in the config.
  config::ServerSettings settings_of(const std::string& system, const std::string& server) const;

  struct Options {
    std::string sign_in;
    bool built_in = false;
    // Whether the sandbox has a wildcard domain, so that a view can have a host name of its own.
    bool wildcard = false;
    std::string spare_frame;  // The id of one that the page has loaded, if any.
  };
  // What open() would give if nothing changed meanwhile. Only its frame exists, as a spare one.
  Task<OpenedView> prepare(const access::Access& access, const std::string& server,
                           const upstream::HashedTemplate& app, Options options);
  // Binds a new view to the card's scope and server, and to the template.
  Task<OpenedView> open(const calls::Call& card, const upstream::HashedTemplate& app,
                        Options options);

  // The user's open view, for one request of its app. This counts towards the view's rate.
  Task<View> admit_request(const std::string& user, const std::string& id);

  Task<> consent(const View& view, bool allowed);

  Task<> close(const std::string& user, const std::string& id);

 private:
  store::Database& database_;
  upstream::Catalogue& catalogue_;

  std::set<std::string> logged_;  // Hashes.
  RateLimit rate_;
};

// Closes the views that a page which vanished has left, and forgets those closed long before `now`.
// It does a batch, and is true if there may be more.
bool sweep(store::Transaction& transaction, base::Timestamp now);

}  // namespace vitrine::views
