#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "json/parse.hpp"
#include "schema/schema.hpp"

namespace vitrine::schema {

// The problems of a value, described. Empty if it is valid.
inline std::string check(std::string_view schema, std::string_view value,
                         const Options& options = {}) {
  return describe(Schema(json::parse(schema), options).validate(json::parse(value)));
}

// Why the schema does not compile.
inline std::string refusal(std::string_view schema, const Options& options = {}) {
  try {
    const Schema compiled(json::parse(schema), options);
  } catch (const InvalidSchema& error) {
    return error.what();
  }
  return "it compiles";
}

// A schema, a value that it takes, and one that it refuses with that description.
struct Case {
  std::string_view schema;
  std::string_view good;
  std::string_view bad;
  std::string_view problems;
};

inline void expect_cases(std::initializer_list<Case> cases) {
  for (const Case& each : cases) {
    EXPECT_EQ(check(each.schema, each.good), "") << each.schema << " with " << each.good;
    EXPECT_EQ(check(each.schema, each.bad), each.problems) << each.schema << " with " << each.bad;
  }
}

}  // namespace vitrine::schema
