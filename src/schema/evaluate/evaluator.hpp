#pragma once

#include <fmt/core.h>

#include <map>
#include <stdexcept>
#include <utility>
#include <vector>

#include "schema/deadline.hpp"
#include "schema/evaluate/findings.hpp"
#include "schema/node.hpp"

namespace vitrine::schema {

// No verdict can be reached. This is thrown, so that no `not` can turn it into a pass.
class Undecided : public std::runtime_error {
 public:
  Undecided(const Path& path, std::string_view cause);
  Problem problem;
};

// For each item or member of a value, whether some keyword has evaluated it.
using Marks = std::vector<bool>;

// One value under one node.
struct Visit {
  // Whether more keywords could add nothing.
  bool settled() const { return !valid && (!findings || findings->full()); }

  template <class... Args>
  void fail_at(const Path& place, fmt::format_string<Args...> format, Args&&... args) {
    valid = false;
    if (findings) note(place, fmt::format(format, std::forward<Args>(args)...));
  }

  template <class... Args>
  void fail(fmt::format_string<Args...> format, Args&&... args) {
    fail_at(path, format, std::forward<Args>(args)...);
  }

  void note(const Path& place, std::string message) const;
  void check_count(std::size_t count, const CountRange& range, std::string_view unit);
  void mark(std::size_t position) const;

  const json::Value& value;
  const Path& path;
  Findings* findings = nullptr;  // Null if only the verdict is wanted.
  Marks* marks = nullptr;        // Null if no `unevaluated…` keyword will ask.
  bool valid = true;
};

// Checks one value, within the limits of time and depth. All of it throws Undecided.
class Evaluator {
 public:
  explicit Evaluator(std::chrono::milliseconds time_limit) : deadline_(time_limit) {}

  bool evaluate(const Node& node, Visit visit);

  // The visited value must also pass this node.
  void apply(const Node& node, Visit& visit);
  // Whether it does, which may be false without failing the visit.
  bool attempt(const Node& node, const Visit& visit);
  // An item or member of the visited value must pass this node.
  void descend(const Node& node, const json::Value& part, const Path& path, Visit& visit);

  bool matches(const Pattern& pattern, const std::string& text, const Path& path);
  const Node& dynamic_target(const Applicators& applicators) const;
  void check_time(const Path& path);

 private:
  void run_keywords(const Node& node, Visit& visit);

  Deadline deadline_;
  std::size_t depth_ = 0;
  std::size_t steps_ = 0;
  // The dynamic anchors of the resources under evaluation, outermost first.
  std::vector<const NodesByName*> scope_;
  // Without these, a recursive union would take time exponential in the value's depth.
  std::map<std::pair<const Node*, const json::Value*>, bool> costly_verdicts_;
};

}  // namespace vitrine::schema
