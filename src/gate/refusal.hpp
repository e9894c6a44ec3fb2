#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "schema/schema.hpp"

namespace vitrine::gate {

// The gate will not do what was asked. The message is for the user.
class Refusal : public std::runtime_error {
 public:
  enum class Kind {
    not_found,  // Also for what belongs to another user.
    forbidden,
    invalid,
    already_decided,
    too_many,
    unavailable,
    // These two pass in a moment, and say nothing of the call itself.
    overusing,
    overloaded,
  };

  Refusal(Kind kind, const std::string& message, std::vector<schema::Problem> problems = {})
      : std::runtime_error(message), kind_(kind), problems_(std::move(problems)) {}

  Kind kind() const { return kind_; }
  const std::vector<schema::Problem>& problems() const { return problems_; }

 private:
  Kind kind_;
  std::vector<schema::Problem> problems_;
};

}  // namespace vitrine::gate
