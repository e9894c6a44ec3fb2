#pragma once

#include <stdexcept>

namespace vitrine::author {

struct FailedAssertion : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// While one exists, a failed assert() on its thread throws FailedAssertion instead of ending the
// process. Only for a call into a C library that holds no lock and no memory of its own.
class ThrowingAssertions {
 public:
  ThrowingAssertions();
  ~ThrowingAssertions();
  ThrowingAssertions(const ThrowingAssertions&) = delete;
  ThrowingAssertions& operator=(const ThrowingAssertions&) = delete;
};

}  // namespace vitrine::author
