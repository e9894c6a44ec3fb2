#pragma once

#include <map>
#include <string>
#include <vector>

#include "store/sql.hpp"

namespace vitrine::gate::audit {

struct Verdict {
  struct Chain {
    std::int64_t length = 0;
    std::string head;
  };

  std::int64_t records = 0;
  std::map<std::string, Chain> chains;
  // One sentence for each. None means that the log is intact.
  std::vector<std::string> faults;
};

// Follows every chain from its start. Call this in a transaction.
Verdict verify(store::Sql& sql);

}  // namespace vitrine::gate::audit
