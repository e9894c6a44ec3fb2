#pragma once

#include <optional>
#include <string_view>

#include "schema/schema.hpp"

namespace vitrine::schema {

// Where drafts and meta-schemas disagree on what a keyword means.
struct Dialect {
  static Dialect of(Draft draft) { return {.ref_hides_siblings = draft == Draft::draft_07}; }

  // For a value of `$schema`. Nothing if it is neither a published draft nor among the documents.
  static std::optional<Dialect> named(std::string_view uri, const Documents* documents);

  bool ref_hides_siblings = false;
  std::string_view id_keyword = "$id";
  // The vocabularies in force.
  bool validation = true;
  bool applicator = true;
  bool unevaluated = true;
};

}  // namespace vitrine::schema
