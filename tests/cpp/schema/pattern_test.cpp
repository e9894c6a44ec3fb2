#include "schema/pattern.hpp"

#include "schema/check.hpp"

namespace vitrine::schema {
namespace {

using testing::StartsWith;

struct Example {
  std::string pattern;
  std::string found;
  std::string not_found;
};

void expect_examples(const std::vector<Example>& examples) {
  Deadline deadline(std::chrono::minutes(1));
  for (const auto& [source, found, not_found] : examples) {
    const Pattern pattern(source);
    EXPECT_EQ(pattern.search(found, deadline), Pattern::Outcome::found)
        << source << pattern.fault();
    EXPECT_EQ(pattern.search(not_found, deadline), Pattern::Outcome::not_found) << source;
  }
}

TEST(Pattern, MeansWhatItDoesInJavaScript) {
  expect_examples({{"b", "abc", ""},
                   {"^a$", "a", "a\n"},
                   {"^.$", "😀", "\r"},
                   {"^.$", "\v", "\u2028"},
                   {R"(^\d\w$)", "1a", "١é"},
                   {R"(^\s+$)", "\u00a0\u3000\ufeff", "\u0085"},
                   {R"(^[\Sx]+$)", "한\u0085", "\u2003"},
                   {R"(^[^\s]$)", "a", "\u00a0"},
                   {R"(^\v$)", "\v", "\n"},
                   {R"(^[\uAC00-\uD7A3]+$)", "재고", "a"},
                   {R"(^\uD83D\uDE00\u{1F600}$)", "😀😀", "😀"},
                   {R"(^[^\uD800-\uDFFF]$)", "a", ""},
                   {R"(^\p{Letter}\P{gc=Number}\p{Script=Hangul}$)", "éa한", "é1한"},
                   {R"(^[\w-.]+$)", "a-.", ","},
                   {R"(^[+-\d]$)", "-", ","},
                   {"^[^]$", "\n", ""},
                   {"^[.[]$", "[", "a"},
                   {R"(^(a)?\1b$)", "b", "ab"},
                   {R"(^\\.$)", "\\a", "."}});
}

TEST(Pattern, TakesWhatPythonAndGoAdd) {
  expect_examples({{R"((?i)\A(?P<n>a)\z)", "A", "b"},
                   {"^[[:alpha:].]+$", "a.", "1"},
                   {R"(^\x{4e00}\pL$)", "一a", "一1"},
                   {"(?s)^.$", "\n", ""}});
}

TEST(Pattern, OneThatDoesNotCompileRefusesOnlyWhatReachesIt) {
  constexpr std::string_view schema = R"({"properties": {"a": {"not": {"pattern": "(x"}}}})";
  EXPECT_EQ(check(schema, R"({"b": "x"})"), "");
  EXPECT_THAT(check(schema, R"({"a": "x"})"),
              StartsWith("a: cannot be checked: the pattern (x is not usable"));
}

}  // namespace
}  // namespace vitrine::schema
