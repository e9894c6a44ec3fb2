#pragma once

#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "schema/node.hpp"
#include "schema/schema.hpp"

namespace vitrine::schema {

inline constexpr std::size_t max_problems = 20;
inline constexpr std::string_view unknown_field = "is not a known field";

// A place in the value, as a chain through the callers' stack frames.
struct Path {
  Path member(const std::string& name) const { return {this, depth + 1, &name}; }
  Path item(std::size_t position) const { return {this, depth + 1, nullptr, position}; }
  Problem problem(std::string message) const;

  const Path* parent = nullptr;
  std::size_t depth = 0;
  const std::string* key = nullptr;  // Null for an item.
  std::size_t index = 0;
  // Spelled out once, as the branches of a deep union ask for it many times.
  mutable std::unique_ptr<const Problem> spelled;
};

// The types and the values, any one of which would have done.
struct Expectation {
  void add(const Expectation& more);
  bool empty() const { return types.empty() && choices.empty(); }
  std::string message() const;

  Types types;
  std::vector<const Choices*> choices;
};

// A problem, with what it takes to weigh one alternative's problems against another's.
struct Finding {
  Problem problem;
  std::size_t depth = 0;
  Expectation expected;  // Empty unless the value is of the wrong type or not among the choices.
  const std::string* missing = nullptr;  // The name, if a required member is absent.
};

struct Findings {
  // Drops a repeat, and whatever comes once it is full.
  void add(Finding finding);
  bool full() const { return list.size() >= max_problems; }

  std::vector<Finding> list;
  // A value that lies deeper than this is only said to be invalid.
  std::size_t horizon = std::numeric_limits<std::size_t>::max();
};

}  // namespace vitrine::schema
