#include "schema/evaluate/keywords.hpp"

namespace vitrine::schema {
namespace {

void check_alternatives(Evaluator& evaluator, const Nodes& branches, bool only_one, Visit& visit) {
  if (branches.empty() || visit.settled()) return;
  std::size_t passed = 0;
  for (const Node* branch : branches) {
    if (!evaluator.attempt(*branch, visit)) continue;
    ++passed;
    if (only_one && passed > 1) return visit.fail("fits more than one of the alternatives");
    if (!only_one && !visit.marks) return;
  }
  if (passed > 0) return;
  if (visit.findings) explain_alternatives(evaluator, branches, visit);
  visit.valid = false;
}

// `"not": {"required": […]}` is the usual way to forbid a field, or some fields together.
void fail_negated(const Node& negated, Visit& visit) {
  const std::vector<std::string>& names = negated.object.required;
  if (!visit.value.is_object() || names.empty() || !negated.object.properties.empty()) {
    return visit.fail("is not allowed");
  }
  visit.fail_at(visit.path.member(names.back()), "is not allowed together with the other fields");
}

}  // namespace

void check_applicators(Evaluator& evaluator, const Applicators& applicators, Visit& visit) {
  if (applicators.ref) evaluator.apply(*applicators.ref, visit);
  if (applicators.dynamic_ref) evaluator.apply(evaluator.dynamic_target(applicators), visit);
  for (const Node* node : applicators.all_of) evaluator.apply(*node, visit);
  check_alternatives(evaluator, applicators.any_of, false, visit);
  check_alternatives(evaluator, applicators.one_of, true, visit);
  if (visit.settled()) return;

  if (applicators.negated && evaluator.evaluate(*applicators.negated, {visit.value, visit.path})) {
    fail_negated(*applicators.negated, visit);
  }
  if (applicators.condition) {
    const bool holds = evaluator.attempt(*applicators.condition, visit);
    if (const Node* next = holds ? applicators.then : applicators.otherwise) {
      evaluator.apply(*next, visit);
    }
  }
}

}  // namespace vitrine::schema
