#include "author/bundle/scripts.hpp"

#include <fmt/format.h>

#include <map>

#include "author/bundle/edits.hpp"
#include "author/embedded.hpp"
#include "base/text.hpp"
#include "json/write.hpp"

namespace vitrine::author {
namespace {

constexpr std::string_view sdk_global = "ExtApps";

// In HTML, `</script` ends a script, and after `<!--` a `<script` keeps it from ending. The `s` is
// written as an escape, which means the same in a string, a pattern, a name and JSON.
std::string escape_script(std::string_view code) {
  const std::string lower = base::lowercase(code);
  const std::size_t comment = lower.find("<!--");
  Edits edits(code);
  for (std::size_t at = 0; (at = lower.find("script", at)) != std::string::npos; ++at) {
    const std::string_view before = code.substr(0, at);
    if (before.ends_with("</") || (before.ends_with('<') && comment < at)) {
      edits.replace(code.substr(at, 1), code[at] == 's' ? "\\u0073" : "\\u0053");
    }
  }
  return edits.apply();
}

bool is_sdk(const Import& import) {
  return import.bindings && (import.specifier == "@modelcontextprotocol/ext-apps" ||
                             import.specifier == "@modelcontextprotocol/ext-apps/app-with-deps");
}

// On one line, so that the script's lines keep their numbers.
std::string taken_from_sdk(const std::vector<Binding>& bindings) {
  std::string code;
  for (const auto& [from, to] : bindings) {
    code += from == "*" ? fmt::format("const {} = globalThis.{}; ", to, sdk_global)
                        : fmt::format("const {{ {}: {} }} = globalThis.{}; ", from, to, sdk_global);
  }
  return code;
}

// Empty if the page names none, and the library is not the app SDK.
std::string_view global_for(const ExportList& exports, const Element& element) {
  const auto has = [&](std::string_view name) {
    return std::ranges::count(exports.bindings, name, &Binding::to) > 0;
  };
  if (element.has("data-global")) return element["data-global"];
  return has("App") && has("PostMessageTransport") ? sdk_global : "";
}

std::string assignment(std::string_view global, const ExportList& exports) {
  std::string members;
  for (const auto& [from, to] : exports.bindings) members += fmt::format("{}:{},", to, from);
  return fmt::format("globalThis[{}]={{{}}}", json::Item(global).text(), members);
}

}  // namespace

std::string Scripts::own(const Reference& reference) {
  static const std::map<std::string_view, std::string_view> scripts = {
      {"sdk", embedded::sdk_js()},
      {"read", embedded::read_js()},
      {"table", embedded::table_js()},
      {"form", embedded::form_js()}};
  const auto found = scripts.find(reference.url.substr(own_scheme.size()));
  if (found == scripts.end()) {
    sources_.findings.error("missing-file", reference.place.text(),
                            "There is no script " + cited(reference.url) + ".",
                            "Use vitrine:sdk, vitrine:read, vitrine:table or vitrine:form.");
    return {};
  }
  if (!given_.emplace(found->first).second) return {};
  return "<script>" + escape_script(found->second) + "</script>";
}

Scripts::Prepared Scripts::prepare(std::string_view code, const Place& start,
                                   const Element& element) {
  const ScriptType type = type_of(element);
  if (type == ScriptType::data || type == ScriptType::import_map) {
    return {.code = element.has("src") ? escape_script(code) : std::string(code)};
  }
  const Tokens tokens(code);
  for (const ScriptLink& link : links_of(tokens)) report(link, start.of(link.written, code));

  Prepared prepared;
  Edits edits(code);
  std::string opening;
  const std::vector<Import> imports = imports_of(tokens);
  for (const Import& import : imports) {
    if (is_sdk(import) && !map_.resolve(import.specifier)) {
      prepared.needs += own({"vitrine:sdk"});
      opening += taken_from_sdk(*import.bindings);
      edits.replace(import.written, "");
    } else {
      report(import, start.of(import.written, code));
    }
  }

  if (const auto exports = trailing_exports(tokens)) {
    const std::string_view global = global_for(*exports, element);
    prepared.is_library = !global.empty() && std::ranges::all_of(imports, [](const Import& import) {
      return import.is_dynamic || is_sdk(import);
    });
    if (!global.empty()) {
      edits.replace(exports->written, assignment(global, *exports));
    } else if (type == ScriptType::classic) {
      sources_.findings.error(
          "module-export", start.of(exports->written, code).text(),
          "The script ends with an export, which only a module may have.",
          "Add data-global=\"NAME\" to its <script>, to have the exports as the global NAME.");
    }
  }
  prepared.code = opening + edits.apply();
  if (prepared.is_library) prepared.code = "(()=>{\"use strict\";" + prepared.code + "\n})();";
  if (element.has("src")) prepared.code = escape_script(prepared.code);
  return prepared;
}

void Scripts::report(const Import& import, const Place& place) {
  const auto address = map_.resolve(import.specifier);
  if (address && reach_of(*address) == Reach::inside) return;
  if (address && reach_of(*address) == Reach::remote) {
    return sources_.leave({*address, place}, Use::script);
  }
  sources_.findings.add(
      {import.is_dynamic && !address ? Severity::warning : Severity::error, "module-import",
       place.text(), "The import of " + cited(import.specifier) + " cannot be inlined.",
       "Join the modules first, as with `esbuild main.js --bundle --format=esm`. Or, for a library "
       "that ends with `export {…}`, use <script src=\"FILE\" data-global=\"NAME\">."});
}

void Scripts::report(const ScriptLink& link, const Place& place) {
  if (reach_of(link.url) == Reach::remote) return sources_.leave({link.url, place}, link.use);
  sources_.findings.warning(
      "not-inlined", place.text(),
      "The script loads " + cited(link.url) + " as it runs, and an app has no files beside it.",
      "Name the file in the HTML or CSS, where it is inlined, or get the data from a tool.");
}

}  // namespace vitrine::author
