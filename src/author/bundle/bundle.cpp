#include "author/bundle/bundle.hpp"

#include <fmt/core.h>

#include "author/bundle/edits.hpp"
#include "author/bundle/scripts.hpp"
#include "author/bundle/styles.hpp"
#include "base/text.hpp"

namespace vitrine::author {
namespace {

namespace fs = std::filesystem;

std::string start_tag(std::string_view name, const std::vector<Attribute>& attributes) {
  std::string tag = fmt::format("<{}", name);
  for (const auto& [attribute, value] : attributes) {
    tag += fmt::format(" {}=\"", attribute);
    for (const char c : value) {
      if (c == '&' || c == '"') {
        tag += c == '&' ? "&amp;" : "&quot;";
      } else {
        tag += c;
      }
    }
    tag += '"';
  }
  return tag + '>';
}

// The attributes that still mean something once the file is inside its element.
std::vector<Attribute> without_loading(std::vector<Attribute> attributes) {
  static const std::set<std::string_view> loading = {
      "as",  "charset", "crossorigin", "defer",   "fetchpriority", "href",
      "rel", "src",     "integrity",   "onerror", "referrerpolicy"};
  std::erase_if(attributes, [](const Attribute& one) { return loading.contains(one.name); });
  return attributes;
}

std::ptrdiff_t count_markup(std::string_view text) {
  return std::ranges::count(text, '<') + std::ranges::count(text, '&');
}

class Bundler {
 public:
  Bundler(const SourceFile& page, Sources& sources)
      : page_(page),
        name_(page.path.string()),
        folder_(page.folder()),
        elements_(parse_html(page.text)),
        sources_(sources),
        scripts_(elements_, sources),
        edits_(page.text) {}

  std::string run() {
    std::string_view end = std::string_view(page_.text).substr(page_.text.size());
    for (const Element& element : elements_) {
      if (element.name == "body" && !element.end_tag.empty()) end = element.end_tag.substr(0, 0);
      visit(element);
    }
    if (!deferred_.empty()) require_room_for_script(before(end));
    edits_.replace(end, deferred_);
    return edits_.apply();
  }

 private:
  void visit(const Element& element) {
    const std::vector<Link> links = links_of(element);
    if (element.name == "script") return script(element, links);
    // Inside <svg> or <math>, a browser loads nothing for these.
    if (element.is_foreign && (element.name == "link" || element.name == "base")) return;
    if (element.name == "base") return rebase(element, links);
    if (is_hint(element) && reach_of(element["href"]) == Reach::local) {
      return replace(element.start_tag, "");
    }
    if (element.name == "link" && !links.empty()) return style_sheet(element, links.front());
    if (element.name == "style") {
      const Place start = element.content_place(name_);
      std::string css = escape_style(inline_css(element.content, start, folder_, sources_));
      if (element.is_foreign && count_markup(css) > count_markup(element.content))
        report_foreign(element);
      edits_.replace(element.content, std::move(css));
    }
    if (!links.empty() || element.has("style")) attributes(element, links);
  }

  // The page up to that part of it.
  std::string_view before(std::string_view part) const {
    return std::string_view(page_.text).substr(0, part.data() - page_.text.data());
  }

  // A "<" before a part that goes would start a tag with what follows it.
  void replace(std::string_view part, std::string by) {
    const bool would_join = by.empty() && before(part).ends_with('<');
    edits_.replace(part, would_join ? " " : std::move(by));
  }

  void require_room_for_script(std::string_view before) {
    const std::string trial = fmt::format("{}<script></script>", before);
    const std::vector<Element> elements = parse_html(trial);
    // In a browser that runs scripts, only its end tag ends a <noscript>. The parser ends it
    // sooner.
    const bool is_in_noscript = std::ranges::any_of(elements, [&](const Element& element) {
      if (element.name != "noscript") return false;
      const std::string_view rest =
          std::string_view(trial).substr(element.start_tag.data() - trial.data());
      return base::lowercase(rest).find("</noscript") == std::string::npos;
    });
    if (!is_in_noscript && !elements.empty() &&
        elements.back().start_tag.data() == &trial[before.size()] && !elements.back().is_foreign) {
      return;
    }
    sources_.findings.error("not-inlined", Place{name_, 1, before}.text(),
                            "A deferred script moves to the end of the body, but a comment, tag or "
                            "element is still open there.",
                            "Close it.");
  }

  void report_foreign(const Element& element) {
    sources_.findings.error("not-inlined", element.place(name_).text(),
                            "Inside <svg> or <math>, what this imports would be read as markup.",
                            fmt::format("Move the <{}> out of it.", element.name));
  }

  void rebase(const Element& element, const std::vector<Link>& links) {
    if (links.empty()) return;
    const std::string_view url = links.front().url;
    if (reach_of(url) == Reach::remote) return sources_.leave(refer(url, element), Use::base);
    folder_ /= fs::path(url).parent_path().relative_path();
    replace(element.start_tag, "");
  }

  void script(const Element& element, const std::vector<Link>& links) {
    if (element.end_tag.empty()) {
      return sources_.findings.error(
          "unclosed-script", element.place(name_).text(),
          "This <script> never ends, so it takes in the rest of the page and does not run.",
          "Close it with </script>. In HTML, <script … /> does not close it.");
    }
    if (!element.has("src")) {
      auto ready = scripts_.prepare(element.content, element.content_place(name_), element);
      if (element.is_foreign && !ready.needs.empty()) report_foreign(element);
      edits_.replace(element.start_tag, ready.needs.append(element.start_tag));
      return edits_.replace(element.content, std::move(ready.code));
    }
    if (links.empty() || element.is_foreign) return;  // There a browser ignores `src`.
    const Reference reference = refer(links.front().url, element);
    if (reference.url.starts_with(own_scheme)) {
      return replace(element.whole(), scripts_.own(reference));
    }
    if (const auto file = sources_.text(reference, Use::script)) script_file(element, *file);
  }

  void script_file(const Element& element, const SourceFile& file) {
    const std::string extension = file.path.extension().string();
    if (extension == ".ts" || extension == ".tsx" || extension == ".jsx") {
      return sources_.findings.error(
          "unknown-type", element.place(name_).text(),
          "A browser cannot run " + cited(element["src"]) + ".",
          "Compile it first, as with esbuild or Vite, and bundle the page that they write.");
    }
    if (element.has("onload")) {
      sources_.findings.warning("not-inlined", element.place(name_).text(),
                                "A script that is inlined has no load event.",
                                "Move the code of onload into a <script> after this one.");
    }
    const auto ready = scripts_.prepare(file.text, file.start(), element);
    const std::string inlined = fmt::format(
        "{}{}{}</script>", ready.needs,
        ready.is_library ? "<script>" : start_tag("script", without_loading(element.attributes)),
        ready.code);
    // Both mean nothing on an inline script, which would then run before its page is there.
    const bool waits = (element.has("defer") || element.has("async")) && !ready.is_library &&
                       type_of(element) == ScriptType::classic;
    if (waits) deferred_ += inlined;
    replace(element.whole(), waits ? "" : inlined);
  }

  void style_sheet(const Element& element, const Link& link) {
    const auto file = sources_.text(refer(link.url, element), Use::style);
    if (!file) return;
    std::vector<Attribute> kept = without_loading(element.attributes);
    // A <style> can be neither, so it is kept from applying in another way.
    if (element.lists("rel", "alternate") || element.has("disabled")) {
      kept.insert(kept.begin(), {"media", "not all"});
    }
    const std::string css = inline_css(*file, sources_);
    edits_.replace(element.start_tag, start_tag("style", kept) + escape_style(css) + "</style>");
  }

  void attributes(const Element& element, const std::vector<Link>& links) {
    std::vector<Attribute> inlined;
    bool differs = false;
    for (const Attribute& attribute : element.attributes) {
      inlined.push_back({attribute.name, value_of(attribute, element, links)});
      differs = differs || inlined.back().value != attribute.value;
    }
    if (!differs) return;
    std::string tag = start_tag(element.name, inlined);
    if (element.start_tag.ends_with("/>")) tag.insert(tag.size() - 1, "/");
    edits_.replace(element.start_tag, std::move(tag));
  }

  std::string value_of(const Attribute& attribute, const Element& element,
                       const std::vector<Link>& links) {
    if (attribute.name == "style") {
      return inline_css(attribute.value, element.place(name_), folder_, sources_);
    }
    Edits value(attribute.value);
    for (const Link& link : links) {
      if (link.attribute != attribute.name) continue;
      if (link.use != Use::media) {
        sources_.leave(refer(link.url, element), link.use);
      } else if (auto data = sources_.data_url(refer(link.url, element))) {
        value.replace(link.url, std::move(*data));
      }
    }
    return value.apply();
  }

  Reference refer(std::string_view url, const Element& element) const {
    return {url, element.place(name_), folder_};
  }

  const SourceFile& page_;
  std::string name_;
  fs::path folder_;
  std::vector<Element> elements_;
  Sources& sources_;
  Scripts scripts_;
  Edits edits_;
  std::string deferred_;
};

}  // namespace

Bundle bundle(const fs::path& page) {
  Sources sources(page.parent_path());
  std::string html;
  try {
    if (const auto file = sources.text(page, page.string())) {
      if (file->text.find('<') == std::string::npos) {
        sources.findings.error("unknown-type", page.string(), "The file holds no HTML.",
                               "Name the app's page, such as app.html.");
      }
      html = Bundler(*file, sources).run();
      require_fit(html.size(), page);
    }
  } catch (const MisnestedHtml& error) {
    sources.findings.error("misnested", page.string(), error.what(), MisnestedHtml::fix);
  } catch (const std::runtime_error& error) {
    sources.findings.error("too-large", page.string(), error.what(), "Make the app smaller.");
  }
  return {std::move(html), std::move(sources.files), std::move(sources.findings)};
}

}  // namespace vitrine::author
