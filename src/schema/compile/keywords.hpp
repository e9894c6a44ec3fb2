#pragma once

#include "schema/compile/compiler.hpp"

namespace vitrine::schema {

// Fills a node from the schema at one place.
class KeywordReader {
 public:
  KeywordReader(Compiler& compiler, const Location& schema, Node& node)
      : compiler_(compiler), schema_(schema), node_(node) {}

  // Throws InvalidSchema.
  void read();

 private:
  std::optional<Location> keyword(std::string_view name) const;
  bool is_true(std::string_view name) const;
  std::vector<std::pair<std::string, Location>> members(std::string_view name) const;

  // Keywords that hold or name subschemas.
  const Node* subschema(std::string_view name);
  Nodes subschemas(std::string_view name);
  void read_dynamic_ref();
  void read_logic();
  Nodes alternatives(std::string_view name);
  void read_items();
  void read_properties();
  void read_dependencies(std::string_view keyword_name);

  // Keywords that test the value itself, in assertions.cpp.
  std::vector<std::string> strings_at(const Location& list) const;
  void read_count(std::string_view name, std::size_t& count) const;
  void read_types();
  void read_choices();
  void read_number_rules();
  void read_number_rule(std::string_view name, NumberRule::Kind kind);
  void read_sizes();
  void read_required();

  Compiler& compiler_;
  const Location& schema_;
  Node& node_;
};

}  // namespace vitrine::schema
