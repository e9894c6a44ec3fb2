#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "json/value.hpp"

namespace vitrine::schema {

// One thing that is wrong with a value. The message never repeats the value, which may be secret.
struct Problem {
  std::string path;     // Such as `rows[2].price`. Empty for the value as a whole.
  std::string message;  // Such as `expected a number`.
};

// As in `rows[2].price: expected a number; name: is required`.
std::string describe(const std::vector<Problem>& problems);

class InvalidSchema : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A compiled JSON Schema: 2020-12, or draft-07 where `$schema` says so. It never fetches anything.
// Copies are cheap, and any thread may use one.
class Schema {
 public:
  // Throws InvalidSchema, naming the place and the cause.
  explicit Schema(const json::Value& document);

  // Empty if the value is valid. A check that would cost too much is cut off, as a problem.
  std::vector<Problem> validate(const json::Value& value) const;

  // One problem for each member of the object that the schema does not declare, unless the schema
  // declares none or expressly admits more.
  std::vector<Problem> undeclared(const json::Value& object) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace vitrine::schema
