#pragma once

#include <fmt/format.h>

#include <functional>
#include <span>

#include "json/write.hpp"

namespace vitrine {

// Why something is so, as codes with values. contract/reasons.json has the codes and their words,
// and "reasons/codes.hpp" is generated from it: `reasons::no_such_tool(server, tool)`.
class Reason {
 public:
  // What a refusal is like, for the status that it gets.
  enum class Kind {
    other,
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

  Reason() = default;
  // A code, and then its values.
  explicit Reason(std::vector<std::string> clause) : clauses_{std::move(clause)} {}
  static Reason from_json(const json::Value& clauses);
  bool operator==(const Reason&) const = default;

  // One sentence after another.
  friend Reason operator+(Reason first, const Reason& then) {
    first.clauses_.insert(first.clauses_.end(), then.clauses_.begin(), then.clauses_.end());
    return first;
  }

  bool empty() const { return clauses_.empty(); }
  Kind kind() const;
  // A copy with what `change` makes of each value.
  Reason with_values(const std::function<std::string(const std::string&)>& change) const;
  // In English, for outside hosts, models, commands and the audit log. The page has its own words.
  std::string words() const;
  json::Raw to_json() const;

 private:
  std::vector<std::vector<std::string>> clauses_;
};

namespace reasons {

template <std::size_t values>
struct Code {
  Reason operator()(const auto&... given) const {
    static_assert(sizeof...(given) == values);
    return Reason(std::vector<std::string>{name, fmt::to_string(given)...});
  }

  const char* name;
};

struct Wording {
  std::string_view code;
  Reason::Kind kind;
  std::string_view english;  // With {0} for the first value.
};
// In order of their codes.
std::span<const Wording> wordings();

}  // namespace reasons

}  // namespace vitrine
