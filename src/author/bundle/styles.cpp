#include "author/bundle/styles.hpp"

#include <fmt/core.h>

#include "author/bundle/edits.hpp"
#include "author/page/css.hpp"
#include "base/text.hpp"

namespace vitrine::author {
namespace {

namespace fs = std::filesystem;

// Takes `name` or `name(argument)` from the start of an import's conditions.
std::optional<std::string_view> take_clause(std::string_view& conditions, std::string_view name) {
  if (base::lowercase(conditions.substr(0, name.size())) != name) return std::nullopt;
  const std::string_view rest = conditions.substr(name.size());
  std::size_t end = 0;
  for (int depth = 0; rest.starts_with('(') && end < rest.size() && (end == 0 || depth > 0);
       ++end) {
    if (rest[end] == '(') ++depth;
    if (rest[end] == ')') --depth;
  }
  conditions = base::trim(rest.substr(end));
  return end < 2 ? "" : rest.substr(1, end - 2);
}

std::string under(std::string_view conditions, std::string css) {
  const auto layer = take_clause(conditions, "layer");
  const auto supports = take_clause(conditions, "supports");
  if (layer) css = fmt::format("@layer {} {{\n{}\n}}", *layer, css);
  if (supports) css = fmt::format("@supports ({}) {{\n{}\n}}", *supports, css);
  return conditions.empty() ? css : fmt::format("@media {} {{\n{}\n}}", conditions, css);
}

class Sheet {
 public:
  explicit Sheet(Sources& sources) : sources_(sources) {}

  std::string inlined(std::string_view css, const Place& start, const fs::path& folder) {
    Edits edits(css);
    for (const CssLink& link : links_in_css(css)) {
      const Reference reference{link.url, start.of(link.written, css), folder};
      if (link.is_import) {
        edits.replace(link.written, imported(link, reference));
      } else if (const auto data = sources_.data_url(reference)) {
        edits.replace(link.written, fmt::format("url(\"{}\")", *data));
      }
    }
    return edits.apply();
  }

  // Nothing for one that imports itself: a browser leaves a cycle out too.
  std::string inlined(const SourceFile& file) {
    const fs::path identity = fs::canonical(file.path);
    if (!open_.insert(identity).second) return {};
    std::string css = inlined(file.text, file.start(), file.folder());
    open_.erase(identity);
    return css;
  }

  // The imports that stay. A browser ignores one that comes after a rule.
  std::string kept_imports;

 private:
  std::string imported(const CssLink& link, const Reference& reference) {
    const auto file = sources_.text(reference, Use::style);
    if (file) return under(link.conditions, inlined(*file));
    kept_imports.append(link.written).append(link.written.ends_with(';') ? "\n" : ";\n");
    return {};
  }

  Sources& sources_;
  std::set<fs::path> open_;
};

}  // namespace

std::string inline_css(std::string_view css, const Place& start, const fs::path& folder,
                       Sources& sources) {
  Sheet sheet(sources);
  const std::string rules = sheet.inlined(css, start, folder);
  return sheet.kept_imports + rules;
}

std::string inline_css(const SourceFile& file, Sources& sources) {
  Sheet sheet(sources);
  const std::string rules = sheet.inlined(file);
  return sheet.kept_imports + rules;
}

std::string escape_style(std::string_view css) {
  const std::string lower = base::lowercase(css);
  Edits edits(css);
  for (std::size_t at = 0; (at = lower.find("</style", at)) != std::string::npos; ++at) {
    edits.replace(css.substr(at, 1), "<\\");
  }
  return edits.apply();
}

}  // namespace vitrine::author
