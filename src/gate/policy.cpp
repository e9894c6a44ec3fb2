#include "gate/policy.hpp"

#include "gate/refusal.hpp"
#include "json/parse.hpp"

namespace vitrine::gate::policy {
namespace {

std::vector<schema::Problem> problems_with(const Tool& tool, std::string_view text) {
  try {
    const json::Value arguments = json::parse(text, json::RepeatedKeys::refuse);
    if (!arguments.is_object()) return {{.message = "expected an object"}};
    std::vector<schema::Problem> problems = tool.input.undeclared(arguments);
    // A schema that forbids more properties reports the undeclared ones a second time.
    const auto undeclared = problems;
    for (schema::Problem& problem : tool.input.validate(arguments)) {
      if (std::ranges::count(undeclared, problem.path, &schema::Problem::path) == 0) {
        problems.push_back(std::move(problem));
      }
    }
    return problems;
  } catch (const json::ParseError& error) {
    return {{.message = "not valid JSON: " + error.cause()}};
  }
}

}  // namespace

bool is_visible(const Tool& tool, Origin origin) {
  return origin == Origin::app ? tool.ui.for_apps : tool.ui.for_model;
}

void check_arguments(const Tool& tool, std::string_view arguments) {
  const std::vector<schema::Problem> problems = problems_with(tool, arguments);
  if (problems.empty()) return;
  throw Refusal(Refusal::Kind::invalid,
                "The arguments are not valid: " + schema::describe(problems), problems);
}

Decision decide(Origin origin, Effect effect, bool granted) {
  if (effect == Effect::read) return Decision::read;
  if (effect == Effect::destructive) return Decision::asked;
  if (origin == Origin::person) return Decision::person;
  return granted ? Decision::granted : Decision::asked;
}

}  // namespace vitrine::gate::policy
