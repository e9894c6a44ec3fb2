#pragma once

#include <string>
#include <vector>

#include "json/value.hpp"
#include "net/http.hpp"

namespace vitrine::mcp {

// The arguments that a tool's schema marks with `x-mcp-header`, which a modern HTTP client must
// repeat as Mcp-Param-* headers.
class ParamHeaders {
 public:
  // Throws std::invalid_argument for a mark that breaks the specification's rules.
  explicit ParamHeaders(const json::Value& input_schema);

  bool empty() const { return params_.empty(); }
  net::Headers for_arguments(const json::Value& arguments) const;
  // For a server. Throws RpcError unless the headers that were sent are those of the arguments.
  void check(const net::Headers& sent, const json::Value& arguments) const;

 private:
  struct Param {
    std::string header;
    std::vector<std::string> path;
  };

  void collect(const json::Value& schema, const std::vector<std::string>& path, bool reachable);
  void add(const json::Value& schema, const std::vector<std::string>& path, bool reachable);

  std::vector<Param> params_;
};

}  // namespace vitrine::mcp
