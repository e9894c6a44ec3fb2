#pragma once

#include "sdk/handler.hpp"

namespace vitrine::sdk {

// One prompt of a server. Any thread may use it.
class Prompt {
 public:
  // Throws, with the cause, for a mistake in the definition.
  Prompt(PromptOptions options, detail::Handler function);

  const std::string& key() const { return options_.name; }
  const json::Raw& listing() const { return listing_; }

  // The results of `prompts/get` and `completion/complete`. They block and throw as the handler
  // does.
  json::Raw get(const Texts& arguments, Context& context) const;
  json::Raw complete(const Typing& typing) const {
    return handler_.complete(typing, options_.complete);
  }

 private:
  PromptOptions options_;
  Handler handler_;
  json::Raw listing_;
};

}  // namespace vitrine::sdk
