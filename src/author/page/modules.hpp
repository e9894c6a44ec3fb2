#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "author/page/html.hpp"
#include "author/page/tokens.hpp"

namespace vitrine::author {

// `from as to`, in the braces of an import or export. `from` is `*` for a whole module.
struct Binding {
  std::string_view from;
  std::string_view to;
};

// An `import`, an `import()` of a literal, or an `export … from`.
struct Import {
  std::string_view specifier;
  std::string_view written;
  bool is_dynamic = false;
  // Set only for `import {…} from` and `import * as NAME from`.
  std::optional<std::vector<Binding>> bindings;
};

std::vector<Import> imports_of(const Tokens& tokens);

// The `export {…}` with which bundlers end a library.
struct ExportList {
  std::string_view written;
  std::vector<Binding> bindings;
};

std::optional<ExportList> trailing_exports(const Tokens& tokens);

// What a page's import maps say.
class ImportMap {
 public:
  explicit ImportMap(const std::vector<Element>& page);

  // The address that a specifier stands for. Nothing for a package's name that is not mapped.
  std::optional<std::string> resolve(std::string_view specifier) const;

 private:
  std::vector<std::pair<std::string, std::string>> entries_;
};

}  // namespace vitrine::author
