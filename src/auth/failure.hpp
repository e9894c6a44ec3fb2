#pragma once

#include <stdexcept>

namespace vitrine::auth {

// A sign-in or a token was refused. The text is plain words for a user, with no token or secret.
// It may quote a server, so show it as text.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The other side is down or out of order, which says nothing of the token. Catch this first.
class Unreachable : public Failure {
 public:
  using Failure::Failure;
};

}  // namespace vitrine::auth
