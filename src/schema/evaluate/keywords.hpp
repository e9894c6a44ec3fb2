#pragma once

#include "schema/evaluate/evaluator.hpp"

// The keywords, by family.
namespace vitrine::schema {

inline constexpr std::size_t max_pattern_shown = 120;

// `false`, `type`, `enum` and `const`. If these fail, other keywords would only add noise.
bool check_kind(const Node& node, Visit& visit);
void check_number(const Node& node, Visit& visit);
void check_string(Evaluator& evaluator, const Node& node, Visit& visit);

void check_array(Evaluator& evaluator, const ArrayRules& rules, Visit& visit);
void check_object(Evaluator& evaluator, const ObjectRules& rules, Visit& visit);
void check_applicators(Evaluator& evaluator, const Applicators& applicators, Visit& visit);
// Applies the node to each item or member that is not marked.
void check_unevaluated(Evaluator& evaluator, const Node& node, Visit& visit);

// The value passes none of the branches. Adds the findings that help the most.
void explain_alternatives(Evaluator& evaluator, const Nodes& branches, Visit& visit);

}  // namespace vitrine::schema
