#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "schema/equality.hpp"
#include "schema/evaluate/keywords.hpp"

namespace vitrine::schema {
namespace {

void check_unique(Evaluator& evaluator, Visit& visit) {
  const json::Array& items = visit.value.array();
  std::set<std::string> seen;
  for (std::size_t i = 0; i < items.size() && !visit.settled(); ++i) {
    evaluator.check_time(visit.path);
    if (!seen.insert(equality_key(items[i])).second) {
      visit.fail_at(visit.path.item(i), "repeats an earlier item");
    }
  }
}

void check_contains(Evaluator& evaluator, const ArrayRules& rules, Visit& visit) {
  const json::Array& items = visit.value.array();
  std::size_t count = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!evaluator.evaluate(*rules.contains, {items[i], visit.path.item(i)})) continue;
    visit.mark(i);
    ++count;
  }
  if (count == 0 && rules.contained.min == 1) return visit.fail("must have a matching item");
  visit.check_count(count, rules.contained, "matching item");
}

// Tells whether an object has a member, without searching a large one from end to end.
class MemberNames {
 public:
  explicit MemberNames(const json::Value& object) : object_(object) {}

  bool has(std::string_view name) {
    constexpr std::size_t few = 32;
    if (object_.object().size() <= few || ++questions_ <= few) return object_.find(name);
    if (index_.empty()) {
      for (const json::Member& member : object_.object()) index_.insert(member.key);
    }
    return index_.contains(name);
  }

 private:
  const json::Value& object_;
  std::size_t questions_ = 0;
  std::set<std::string_view> index_;
};

void fail_missing(Visit& visit, const std::string& name) {
  visit.valid = false;
  if (!visit.findings) return;
  const Path path = visit.path.member(name);
  visit.findings->add(
      {.problem = path.problem("is required"), .depth = path.depth, .missing = &name});
}

void check_required(const ObjectRules& rules, MemberNames& names, Visit& visit) {
  for (const std::string& name : rules.required) {
    if (visit.settled()) return;
    if (!names.has(name)) fail_missing(visit, name);
  }
  for (const auto& [given, required] : rules.dependent_required) {
    if (!names.has(given)) continue;
    for (const std::string& name : required) {
      if (visit.settled()) return;
      if (names.has(name)) continue;
      visit.fail_at(visit.path.member(name), "is required when {} is given",
                    base::abbreviate(given, 80));
    }
  }
}

// For a member that only `additionalProperties` or `unevaluatedProperties` speaks of.
void check_other_member(Evaluator& evaluator, const Node& node, const json::Member& member,
                        Visit& visit) {
  const Path path = visit.path.member(member.key);
  if (node.refuses_all) return visit.fail_at(path, "{}", unknown_field);
  evaluator.descend(node, member.value, path, visit);
}

void check_name(Evaluator& evaluator, const Node& node, const Path& path, Visit& visit) {
  const json::Value name(*path.key);
  Findings findings;
  if (evaluator.evaluate(node, {name, path, visit.findings ? &findings : nullptr})) return;
  visit.valid = false;
  for (const Finding& finding : findings.list) {
    visit.note(path, "has a name that is not allowed: " + finding.problem.message);
  }
}

// Returns whether any keyword speaks of the member.
bool check_member(Evaluator& evaluator, const ObjectRules& rules, const json::Member& member,
                  Visit& visit) {
  const Path path = visit.path.member(member.key);
  if (rules.names) check_name(evaluator, *rules.names, path, visit);

  const auto property = rules.properties.find(member.key);
  bool declared = property != rules.properties.end();
  if (declared) evaluator.descend(*property->second, member.value, path, visit);
  for (const auto& [pattern, node] : rules.patterns) {
    if (!evaluator.matches(*pattern, member.key, path)) continue;
    declared = true;
    evaluator.descend(*node, member.value, path, visit);
  }
  if (!declared && rules.additional)
    check_other_member(evaluator, *rules.additional, member, visit);
  return declared || rules.additional;
}

}  // namespace

void check_array(Evaluator& evaluator, const ArrayRules& rules, Visit& visit) {
  const json::Array& items = visit.value.array();
  visit.check_count(items.size(), rules.size, "item");
  for (std::size_t i = 0; i < items.size() && !visit.settled(); ++i) {
    const Node* node = i < rules.prefix.size() ? rules.prefix[i] : rules.rest;
    if (!node) break;
    evaluator.descend(*node, items[i], visit.path.item(i), visit);
    visit.mark(i);
  }
  if (rules.unique) check_unique(evaluator, visit);
  if (rules.contains && !visit.settled()) check_contains(evaluator, rules, visit);
}

void check_object(Evaluator& evaluator, const ObjectRules& rules, Visit& visit) {
  const json::Object& members = visit.value.object();
  MemberNames names(visit.value);
  visit.check_count(members.size(), rules.size, "field");
  check_required(rules, names, visit);
  for (std::size_t i = 0; i < members.size() && !visit.settled(); ++i) {
    if (check_member(evaluator, rules, members[i], visit)) visit.mark(i);
  }
  for (const auto& [given, node] : rules.dependent_schemas) {
    if (names.has(given)) evaluator.apply(*node, visit);
  }
}

void check_unevaluated(Evaluator& evaluator, const Node& node, Visit& visit) {
  for (std::size_t i = 0; i < visit.marks->size() && !visit.settled(); ++i) {
    if ((*visit.marks)[i]) continue;
    if (visit.value.is_array()) {
      evaluator.descend(node, visit.value.array()[i], visit.path.item(i), visit);
    } else {
      check_other_member(evaluator, node, visit.value.object()[i], visit);
    }
  }
}

}  // namespace vitrine::schema
