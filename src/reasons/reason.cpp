#include "reasons/reason.hpp"

#include <fmt/args.h>

namespace vitrine {
namespace {

// A stored code may be one that this release no longer has.
reasons::Wording wording_of(std::string_view code) {
  const auto all = reasons::wordings();
  const auto found = std::ranges::lower_bound(all, code, {}, &reasons::Wording::code);
  return found != all.end() && found->code == code
             ? *found
             : reasons::Wording{code, Reason::Kind::other, code};
}

}  // namespace

Reason Reason::from_json(const json::Value& clauses) {
  Reason reason;
  for (const json::Value& clause : clauses.array()) reason.clauses_.push_back(clause.strings());
  return reason;
}

json::Raw Reason::to_json() const {
  static const json::Raw none = json::array();
  if (empty()) return none;
  json::Writer writer;
  writer.open('[');
  for (const std::vector<std::string>& clause : clauses_) {
    writer.open('[');
    for (const std::string& part : clause) writer.string(part);
    writer.close(']');
  }
  writer.close(']');
  return writer.finish();
}

Reason::Kind Reason::kind() const {
  return empty() ? Kind::other : wording_of(clauses_.front().at(0)).kind;
}

std::string Reason::words() const {
  std::string text;
  for (const std::vector<std::string>& clause : clauses_) {
    fmt::dynamic_format_arg_store<fmt::format_context> values;
    for (const std::string& value : std::span(clause).subspan(1))
      values.push_back(std::cref(value));
    const std::string sentence = fmt::vformat(wording_of(clause.at(0)).english, values);
    if (!text.empty() && !sentence.empty()) text += ' ';
    text += sentence;
  }
  return text;
}

Reason Reason::with_values(const std::function<std::string(const std::string&)>& change) const {
  Reason copy = *this;
  for (std::vector<std::string>& clause : copy.clauses_)
    std::transform(clause.begin() + 1, clause.end(), clause.begin() + 1, change);
  return copy;
}

}  // namespace vitrine
