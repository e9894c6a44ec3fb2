#pragma once

#include "json/raw.hpp"
#include "schema/schema.hpp"
#include "vitrine/server.hpp"

namespace vitrine::sdk {

// One tool of a server, ready to be listed and called.
class Tool {
 public:
  // Throws, with the cause, for a mistake in the definition.
  explicit Tool(detail::Tool definition);

  const std::string& name() const { return definition_.options.name; }

  // Its entry in `tools/list`.
  const json::Raw& listing() const { return listing_; }

  // Validates, runs the handler and returns a CallToolResult, also for a failure. It blocks, and
  // any thread may call it.
  json::Raw call(const json::Raw& arguments, Context& context) const;

 private:
  json::Raw output_for(const json::Raw& arguments, Context& context) const;

  detail::Tool definition_;
  json::Raw listing_;
  schema::Schema input_schema_;
};

}  // namespace vitrine::sdk
