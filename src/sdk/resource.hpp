#pragma once

#include "sdk/handler.hpp"

namespace vitrine::sdk {

// One resource of a server, or one template of resources. Any thread may use it.
class Resource {
 public:
  // Throws, with the cause, for a mistake in the definition.
  Resource(ResourceOptions options, detail::Handler function);

  const std::string& key() const { return options_.uri; }
  bool is_template() const { return !variables_.empty(); }
  const json::Raw& listing() const { return listing_; }

  // The variables, if the URI is one of its own.
  std::optional<Texts> match(std::string_view uri) const;

  // The results of `resources/read`, for a URI that matches, and of `completion/complete`. They
  // block and throw as the handler does.
  json::Raw read(std::string_view uri, Context& context) const;
  json::Raw complete(const Typing& typing) const {
    return handler_.complete(typing, options_.complete);
  }

 private:
  struct Variable {
    std::string name;
    bool is_path = false;
    std::string then;  // The text between it and the next one.
  };

  void read_template();

  ResourceOptions options_;
  Handler handler_;
  std::string start_;
  std::vector<Variable> variables_;
  json::Raw listing_;
};

}  // namespace vitrine::sdk
