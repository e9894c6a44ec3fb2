#pragma once

#include <memory>
#include <string>

#include "json/raw.hpp"
#include "vitrine/server.hpp"

namespace vitrine::sdk {

// An app as a resource. Its URI holds a hash of all that is read from it, so no host keeps an old
// one.
class AppPage {
 public:
  // Throws std::invalid_argument for a mistake in the options.
  static std::shared_ptr<const AppPage> of(const App& app);
  static std::shared_ptr<const AppPage> of_screen(std::string_view kind);

  AppPage(std::string_view folder, std::string name, std::string html, json::Raw ui);

  const std::string& name() const { return name_; }
  const std::string& uri() const { return uri_; }

  // Also for the URI of another build, which a host may have in an old conversation.
  bool answers_to(std::string_view uri) const;

  // Its entry in `resources/list`, and the result of `resources/read`. Both have the metadata.
  json::Raw listing() const;
  json::Raw read(std::string_view uri) const;

 private:
  std::string name_;
  std::string html_;
  json::Raw meta_;
  std::string stem_;  // The URI up to its hash.
  std::string uri_;
};

}  // namespace vitrine::sdk
