#include "schema/compile/dialect.hpp"

#include <set>

namespace vitrine::schema {
namespace {

std::optional<Dialect> published(std::string_view uri) {
  const auto has = [&](std::string_view part) { return uri.find(part) != std::string_view::npos; };
  if (!has("://json-schema.org/")) return std::nullopt;
  return Dialect{.ref_hides_siblings = has("draft-0"),
                 .id_keyword = has("draft-03") || has("draft-04") ? "id" : "$id"};
}

std::optional<Dialect> from_vocabularies(const json::Value& vocabularies) {
  if (!vocabularies.is_object()) return Dialect{};
  static const std::set<std::string_view> known = {"core",       "applicator", "unevaluated",
                                                   "validation", "meta-data",  "format-annotation",
                                                   "content"};
  constexpr std::string_view prefix = "https://json-schema.org/draft/2020-12/vocab/";

  std::set<std::string_view> used;
  for (const auto& [uri, required] : vocabularies.object()) {
    const auto name = uri.starts_with(prefix) ? std::string_view(uri).substr(prefix.size()) : "";
    if (required.is_true() && !known.contains(name)) return std::nullopt;
    used.insert(name);
  }
  return Dialect{.validation = used.contains("validation"),
                 .applicator = used.contains("applicator"),
                 .unevaluated = used.contains("unevaluated")};
}

}  // namespace

std::optional<Dialect> Dialect::named(std::string_view uri, const Documents* documents) {
  if (const auto dialect = published(uri)) return dialect;
  if (!documents) return std::nullopt;
  const auto meta_schema = documents->find(uri.substr(0, uri.find('#')));
  if (meta_schema == documents->end()) return std::nullopt;
  return from_vocabularies(meta_schema->second["$vocabulary"]);
}

}  // namespace vitrine::schema
