#include <fmt/core.h>

#include "author/check/conduct.hpp"
#include "author/check/rules.hpp"
#include "author/page/css.hpp"
#include "author/page/links.hpp"
#include "author/page/modules.hpp"

namespace vitrine::author {
namespace {

// Holds what a page loads against what its resource declares.
class PageCheck {
 public:
  PageCheck(const std::string& html, const std::string& uri, const apps::Csp& csp,
            const ToolUis& tools, Findings& findings)
      : uri_(uri),
        csp_(csp),
        findings_(findings),
        elements_(parse_html(html)),
        imports_(elements_),
        conduct_(tools, findings) {}

  void run() {
    for (const Element& element : elements_) visit(element);
    conduct_.conclude(uri_, has_unseen_scripts_);
  }

 private:
  void visit(const Element& element) {
    const Place place = element.place(uri_);
    for (const Link& link : links_of(element)) {
      load(link, place, Severity::error);
      if (link.use == Use::base && reach_of(link.url) == Reach::remote) base_ = link.url;
    }
    style(element["style"], place);
    if (element.name == "style") style(element.content, element.content_place(uri_));
    const ScriptType type = type_of(element);
    if (element.name == "script" && (type == ScriptType::classic || type == ScriptType::module)) {
      script(element.content, element.content_place(uri_));
    }
    for (const auto& [name, value] : element.attributes) {
      if (name.starts_with("on")) script(value, place);
    }
  }

  void style(std::string_view css, const Place& start) {
    for (const CssLink& link : links_in_css(css)) {
      load({Use::style, link.url}, start.of(link.written, css), Severity::error);
    }
  }

  void script(std::string_view code, const Place& start) {
    const Tokens tokens(code);
    conduct_.read(tokens, code, start);
    for (const ScriptLink& link : links_of(tokens)) {
      const bool is_sure = link.is_certain && reach_of(link.url) == Reach::remote;
      load(link, start.of(link.written, code), is_sure ? Severity::error : Severity::warning);
    }
    for (const Import& import : imports_of(tokens)) {
      const Place place = start.of(import.written, code);
      const Severity severity = import.is_dynamic ? Severity::warning : Severity::error;
      if (const auto address = imports_.resolve(import.specifier)) {
        load({Use::script, *address}, place, severity);
      } else {
        findings_.add({severity, "local-url", place.text(),
                       "A browser cannot import the package " + cited(import.specifier) + ".",
                       "Bundle the page. `vitrine bundle` supplies the app SDK, and esbuild "
                       "or Vite any package."});
      }
    }
  }

  void load(const Link& link, const Place& place, Severity severity) {
    const Reach reach = reach_of(link.url);
    if (reach == Reach::inside) return;
    has_unseen_scripts_ = has_unseen_scripts_ || link.use == Use::script;
    if (reach == Reach::remote) return remote(link, place, severity);
    if (!base_.empty() && !link.url.starts_with("vitrine:")) {
      const std::string folder = link.url.starts_with('/') ? origin_of(base_) : folder_of(base_);
      return remote({link.use, folder + std::string(link.url)}, place, severity);
    }
    if (link.use == Use::base) return;
    findings_.add({severity, "local-url", place.text(),
                   "It loads " + cited(link.url) + ", and an app has no files beside it.",
                   link.use == Use::connection
                       ? "Get the data from a tool, or use a whole URL of a declared domain."
                       : "Inline it with `vitrine bundle`, and serve the file that this writes."});
  }

  void remote(const Link& link, const Place& place, Severity severity) {
    const std::string_view key = csp_key(link.use);
    if (csp_.admits(key, link.url)) return;
    // A script's `src` may be a frame's.
    const bool may_be_frame = link.use == Use::media && severity == Severity::warning;
    if (may_be_frame && csp_.admits("frameDomains", link.url)) return;
    findings_.add(
        {severity, "blocked-url", place.text(), "The CSP would block " + cited(link.url) + ".",
         key.empty() ? "No domain can be declared for <object>, <embed> or <use>. Inline it."
                     : fmt::format("Add \"{}\" to _meta.ui.csp.{} in the resource's contents.",
                                   origin_of(link.url), key)});
  }

  static std::string folder_of(std::string_view url) {
    const std::size_t slash = url.rfind('/');
    return std::string(slash > url.find("//") + 1 ? url.substr(0, slash) : url) + '/';
  }

  const std::string& uri_;
  const apps::Csp& csp_;
  Findings& findings_;
  std::vector<Element> elements_;
  ImportMap imports_;
  Conduct conduct_;
  std::string_view base_;  // A remote <base>, which relative addresses start from.
  bool has_unseen_scripts_ = false;
};

}  // namespace

void check_page(const std::string& html, const std::string& uri, const apps::Csp& csp,
                const ToolUis& tools, Findings& findings) {
  try {
    PageCheck(html, uri, csp, tools, findings).run();
  } catch (const MisnestedHtml& error) {
    findings.error("misnested", uri, error.what(), MisnestedHtml::fix);
  } catch (const std::runtime_error& error) {
    findings.error("too-large", uri, error.what(), "Close its tags, or draw long lists by script.");
  }
}

}  // namespace vitrine::author
