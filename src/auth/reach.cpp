#include "auth/reach.hpp"

namespace vitrine::auth {

bool may_reach(Zone from, Zone to) {
  return to != Zone::special && to <= from;
}

}  // namespace vitrine::auth
