// Three parts: app.html, a.css and a.js. The folder also holds a.png.

#include <algorithm>

#include "author/bundle/bundle.hpp"
#include "author/page/html.hpp"
#include "base/text.hpp"
#include "folder.hpp"
#include "fuzz.hpp"

namespace vitrine {
namespace {

using fuzz::require;

// An inlined file that ended its element would make elements of its own.
std::ptrdiff_t count_markers(std::string_view html) {
  return std::ranges::count(author::parse_html(html), "mark", &author::Element::name);
}

}  // namespace

void fuzz_bundler(std::string_view input) {
  const fuzz::Folder folder;
  const std::string_view page = fuzz::take_part(input);
  folder.write("a.css", fuzz::take_part(input));
  folder.write("a.js", input);
  folder.write("a.png", "\x89PNG");

  const author::Bundle bundle = author::bundle(folder.write("app.html", page));
  for (const auto& file : bundle.files)
    require(folder.holds(file), "the target stays in its folder");
  for (const author::Finding& finding : bundle.findings.all()) {
    require(!finding.place.empty() && !finding.problem.empty() && !finding.fix.empty(),
            "a finding has a place, a problem and a fix");
  }
  require(!fuzz::has_any(bundle.findings.to_text(), "\x1b"), "findings cannot drive a terminal");
  if (bundle.findings.count(author::Severity::error) > 0) return;

  require(base::valid_utf8(bundle.html) == bundle.html, "a bundle is UTF-8");
  require(count_markers(bundle.html) <= count_markers(page),
          "an inlined file stays in its element");
}

}  // namespace vitrine
