#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "schema/compile/resolver.hpp"
#include "schema/deadline.hpp"
#include "schema/node.hpp"

namespace vitrine::schema {

// Makes one node of each subschema that the root can reach. All of it throws InvalidSchema.
class Compiler {
 public:
  // Fills an empty graph.
  static void compile(const json::Value& document, const Options& options, Graph& graph);

  // Nothing if the keyword is absent or null, which is how many generators write "not set".
  std::optional<Location> keyword(const Location& schema, std::string_view name) const;
  std::vector<Location> elements(const Location& array) const;
  std::vector<std::pair<std::string, Location>> members(const Location& object) const;
  // What the reference written at that place names.
  Location target(const Location& reference);

  // The node may be filled in later, so that a chain of references takes no stack.
  const Node* node(const Location& schema);
  const Pattern* pattern(const Location& at, const std::string& source);

 private:
  Compiler(const json::Value& document, const Options& options, Graph& graph);
  const NodesByName* dynamic_anchors(const Resource& resource);
  void check_time(const Location& at);

  Deadline deadline_;
  Resolver resolver_;
  Graph& graph_;
  std::map<const json::Value*, const Node*> nodes_;
  std::map<const Resource*, const NodesByName*> dynamic_anchors_;
  std::deque<std::pair<Location, Node*>> unfilled_;
};

}  // namespace vitrine::schema
