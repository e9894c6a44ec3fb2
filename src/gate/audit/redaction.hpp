#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "json/value.hpp"

namespace vitrine::gate::audit {

// Whether a field of this name holds a secret: `password` and `apiKey` do, `page_token` does not.
bool is_secret_name(std::string_view name);

// Arguments with their secrets taken out. A field is secret by its name, or when the schema marks
// a property of that name `writeOnly` or `"format": "password"`.
class Redaction {
 public:
  Redaction(const json::Value& arguments, const json::Value& input_schema);

  const json::Value& arguments() const { return arguments_; }

  // Takes the same secrets out of a text, since servers repeat arguments in their errors.
  std::string scrub(std::string text) const;

 private:
  json::Value arguments_;
  std::vector<std::string> secrets_;
};

}  // namespace vitrine::gate::audit
