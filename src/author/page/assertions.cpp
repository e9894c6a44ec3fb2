#include "author/page/assertions.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace vitrine::author {
namespace {

thread_local int throwing_scopes = 0;

}  // namespace

ThrowingAssertions::ThrowingAssertions() {
  ++throwing_scopes;
}

ThrowingAssertions::~ThrowingAssertions() {
  --throwing_scopes;
}

// Takes the place of the C library's function, in shared libraries too.
[[noreturn, gnu::visibility("default")]] void on_failed_assertion(
    const char* condition, const char* file, unsigned line,
    const char* function) asm("__assert_fail");

void on_failed_assertion(const char* condition, const char* file, unsigned line,
                         const char* function) {
  if (throwing_scopes > 0) throw FailedAssertion(condition);
  fmt::print(stderr, "{}:{}: {}: Assertion `{}' failed.\n", file, line, function, condition);
  std::abort();
}

}  // namespace vitrine::author
