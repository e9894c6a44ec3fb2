#pragma once

#include <functional>
#include <map>

#include "async/loop.hpp"
#include "gate/call.hpp"
#include "gate/upstream/tool.hpp"

namespace vitrine::gate {

// The tools that Vitrine answers itself. Any app may call them. They pass the gate like any other,
// but never ask for approval: they reach no server, and change only the caller's own data.
class HostTools {
 public:
  // Returns the structured content. A Refusal becomes a result with `isError`.
  using Handler = std::function<Task<json::Raw>(const Call&)>;

  // `definitions` is a JSON list of tools, and `handlers` has one for each name.
  void add(std::string_view definitions, const std::map<std::string, Handler>& handlers);

  const ToolSet& tools() const { return tools_; }

  // Returns the tool's result. The call must have passed the gate.
  Task<json::Raw> run(const Call& call) const;

 private:
  ToolSet tools_;
  std::map<std::string, Handler> handlers_;
};

}  // namespace vitrine::gate
