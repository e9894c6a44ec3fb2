#include "schema/evaluate/evaluator.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "schema/evaluate/keywords.hpp"

namespace vitrine::schema {
namespace {

// Five subschemas for each level of the deepest value that parses.
constexpr std::size_t max_nesting = 1280;
// A verdict that took fewer steps is quicker to reach again than to keep.
constexpr std::size_t costly_steps = 64;

std::size_t part_count(const json::Value& value) {
  return value.is_array() ? value.array().size() : value.object().size();
}

void add_marks(Marks& marks, const Marks& more) {
  for (std::size_t i = 0; i < more.size(); ++i) {
    if (more[i]) marks[i] = true;
  }
}

}  // namespace

Undecided::Undecided(const Path& path, std::string_view cause)
    : std::runtime_error(fmt::format("cannot be checked: {}", cause)),
      problem(path.problem(what())) {}

void Visit::note(const Path& place, std::string message) const {
  findings->add({.problem = place.problem(std::move(message)), .depth = place.depth});
}

void Visit::check_count(std::size_t count, const CountRange& range, std::string_view unit) {
  if (count >= range.min && count <= range.max) return;
  if (count == 0 && range.min == 1) return fail("must not be empty");
  const std::size_t limit = count < range.min ? range.min : range.max;
  const std::string_view side = count < range.min ? "at least" : "at most";
  fail("must have {} {} {}{}", range.min == range.max ? "exactly" : side, limit, unit,
       limit == 1 ? "" : "s");
}

void Visit::mark(std::size_t position) const {
  if (marks) (*marks)[position] = true;
}

bool Evaluator::evaluate(const Node& node, Visit visit) {
  check_time(visit.path);
  // A scalar may be a temporary, whose address is used again.
  const bool keepable =
      !visit.findings && !visit.marks && scope_.empty() && part_count(visit.value) > 0;
  if (keepable) {
    const auto known = costly_verdicts_.find({&node, &visit.value});
    if (known != costly_verdicts_.end()) return known->second;
  }
  if (depth_ == max_nesting) {
    throw Undecided(visit.path, "the schema refers to itself endlessly or nests too deeply");
  }

  const std::size_t first_step = steps_++;
  const bool enters =
      node.dynamic_anchors && (scope_.empty() || scope_.back() != node.dynamic_anchors);
  if (enters) scope_.push_back(node.dynamic_anchors);
  ++depth_;
  run_keywords(node, visit);
  --depth_;
  if (enters) scope_.pop_back();

  if (keepable && steps_ - first_step >= costly_steps) {
    costly_verdicts_[{&node, &visit.value}] = visit.valid;
  }
  return visit.valid;
}

void Evaluator::run_keywords(const Node& node, Visit& visit) {
  if (!check_kind(node, visit)) return;

  // `unevaluated…` sees what this node's own subschemas evaluate, and not what its siblings do.
  const Node* unevaluated =
      visit.value.is_array() ? node.array.unevaluated : node.object.unevaluated;
  Marks* const outer_marks = visit.marks;
  Marks own_marks(unevaluated ? part_count(visit.value) : 0);
  if (unevaluated) visit.marks = &own_marks;

  if (visit.value.is_number()) check_number(node, visit);
  if (visit.value.is_string()) check_string(*this, node, visit);
  if (visit.value.is_array()) check_array(*this, node.array, visit);
  if (visit.value.is_object()) check_object(*this, node.object, visit);
  check_applicators(*this, node.applicators, visit);

  if (unevaluated) {
    check_unevaluated(*this, *unevaluated, visit);
    visit.marks = outer_marks;
    if (outer_marks) outer_marks->assign(outer_marks->size(), true);
  }
}

void Evaluator::apply(const Node& node, Visit& visit) {
  if (visit.settled()) return;
  if (!evaluate(node, {visit.value, visit.path, visit.findings, visit.marks})) visit.valid = false;
}

bool Evaluator::attempt(const Node& node, const Visit& visit) {
  if (!visit.marks) return evaluate(node, {visit.value, visit.path});
  Marks marks(visit.marks->size());
  if (!evaluate(node, {visit.value, visit.path, nullptr, &marks})) return false;
  add_marks(*visit.marks, marks);
  return true;
}

void Evaluator::descend(const Node& node, const json::Value& part, const Path& path, Visit& visit) {
  if (visit.settled()) return;
  const bool explain = visit.findings && path.depth <= visit.findings->horizon;
  if (evaluate(node, {part, path, explain ? visit.findings : nullptr})) return;
  visit.valid = false;
  if (visit.findings && !explain) visit.note(path, "is not valid");
}

bool Evaluator::matches(const Pattern& pattern, const std::string& text, const Path& path) {
  check_time(path);
  const Pattern::Outcome outcome = pattern.search(text, deadline_);
  if (outcome == Pattern::Outcome::found) return true;
  if (outcome == Pattern::Outcome::not_found) return false;
  const std::string source = base::abbreviate(pattern.source(), max_pattern_shown);
  if (outcome == Pattern::Outcome::too_costly) {
    throw Undecided(path, fmt::format("the pattern {} takes too long, over {}", source,
                                      limits::schema_time.text()));
  }
  throw Undecided(path, fmt::format("the pattern {} is not usable ({})", source, pattern.fault()));
}

const Node& Evaluator::dynamic_target(const Applicators& applicators) const {
  if (applicators.dynamic_anchor) {
    for (const NodesByName* anchors : scope_) {
      const auto found = anchors->find(*applicators.dynamic_anchor);
      if (found != anchors->end()) return *found->second;
    }
  }
  return *applicators.dynamic_ref;
}

void Evaluator::check_time(const Path& path) {
  if (deadline_.passed())
    throw Undecided(path, "it takes too long, over " + limits::schema_time.text());
}

}  // namespace vitrine::schema
