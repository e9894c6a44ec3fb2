#pragma once

#include "mcp/client/param_headers.hpp"
#include "sdk/app_page.hpp"
#include "sdk/handler.hpp"

namespace vitrine::sdk {

// A CallToolResult that is an error.
json::Raw failure(std::string_view message);

// One tool of a server, ready to be listed and called. Any thread may use it.
class Tool {
 public:
  // Throws, with the cause, for a mistake in the definition.
  Tool(ToolOptions options, detail::Handler function);

  const std::string& key() const { return options_.name; }
  const ToolOptions& options() const { return options_; }
  bool has_screen() const { return !options_.app.hints.empty(); }
  // Null unless it has an app of its own.
  const std::shared_ptr<const AppPage>& app() const { return app_; }
  const mcp::ParamHeaders& param_headers() const { return param_headers_; }

  // Its entry in `tools/list`, but for the URI of its app.
  const json::Raw& listing() const { return listing_; }

  // Validates, runs the handler and returns a CallToolResult, also for a failure. It blocks, and
  // throws only what the context does: InputNeeded and RpcError.
  json::Raw call(const json::Raw& arguments, Context& context) const;

 private:
  json::Raw result_of(const detail::Outcome& outcome, bool shows_apps) const;

  ToolOptions options_;
  Handler handler_;
  std::shared_ptr<const AppPage> app_;
  json::Raw listing_;
  mcp::ParamHeaders param_headers_;
  std::optional<schema::Schema> json_output_schema_;
};

}  // namespace vitrine::sdk
