#include <algorithm>

#include "base/text.hpp"
#include "schema/equality.hpp"
#include "schema/evaluate/keywords.hpp"

namespace vitrine::schema {
namespace {

void fail_expecting(Visit& visit, Types types, const Choices* choices) {
  visit.valid = false;
  if (!visit.findings) return;
  Expectation expected{.types = types};
  if (choices) expected.choices.push_back(choices);
  visit.findings->add({visit.path.problem(expected.message()), visit.path.depth, expected});
}

// What the number must be, if it is not.
std::string_view unmet(const NumberRule& rule, const Decimal& number) {
  switch (rule.kind) {
    case NumberRule::Kind::at_least:
      return number >= rule.operand ? "" : "at least";
    case NumberRule::Kind::above:
      return number > rule.operand ? "" : "greater than";
    case NumberRule::Kind::at_most:
      return number <= rule.operand ? "" : "at most";
    case NumberRule::Kind::below:
      return number < rule.operand ? "" : "less than";
    case NumberRule::Kind::multiple_of:
      break;
  }
  return number.is_multiple_of(rule.operand) ? "" : "a multiple of";
}

std::size_t code_points(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

bool check_kind(const Node& node, Visit& visit) {
  if (node.refuses_all) visit.fail("is not allowed");
  for (const Choices& choices : node.choices) {
    if (visit.valid && !choices.keys.contains(equality_key(visit.value))) {
      fail_expecting(visit, {}, &choices);
    }
  }
  if (visit.valid && !node.types.empty() && !node.types.admit(visit.value)) {
    fail_expecting(visit, node.types, nullptr);
  }
  return visit.valid;
}

void check_number(const Node& node, Visit& visit) {
  if (node.number.empty()) return;
  const Decimal number(visit.value.number_text());
  for (const NumberRule& rule : node.number) {
    const std::string_view demand = unmet(rule, number);
    if (!demand.empty()) visit.fail("must be {} {}", demand, rule.label);
  }
}

void check_string(Evaluator& evaluator, const Node& node, Visit& visit) {
  const std::string& text = visit.value.string();
  if (node.length.min > 0 || node.length.max < text.size()) {
    visit.check_count(code_points(text), node.length, "character");
  }
  if (visit.valid && node.pattern && !evaluator.matches(*node.pattern, text, visit.path)) {
    visit.fail("must match the pattern {}",
               base::abbreviate(node.pattern->source(), max_pattern_shown));
  }
}

}  // namespace vitrine::schema
