#pragma once

#include "gate/dispatcher.hpp"
#include "gate/rules/authority.hpp"
#include "gate/upstream/catalogue.hpp"

namespace vitrine::gate {

// A call that may go on to approval.
struct Checked {
  Route route;
  Ruling ruling;
  std::vector<RateRule> rates;
};

// The gate's checks, in order: who, where, visible, pinned and allowed, valid.
class Checker {
 public:
  Checker(async::Workers& workers, Authority& authority, Catalogue& catalogue,
          const HostTools& host_tools, Load& load)
      : workers_(workers),
        authority_(authority),
        catalogue_(catalogue),
        host_tools_(host_tools),
        load_(load) {}

  // Fills in the caller's place, and what the catalogue says of the tool. Throws Refusal.
  Task<Checked> check(Call& call, const std::string& arguments);

  struct Explanation {
    std::vector<std::string> steps;
    Decision decision = Decision::refused;  // If refused, that is by the last step.
  };
  // What would become of such a call, with valid arguments and no grant. Nothing is run.
  Task<Explanation> explain(Caller caller, std::string server, std::string tool);

 private:
  struct Found {
    Checked checked;
    std::shared_ptr<const Tool> tool;
  };
  Task<Found> find(Call& call, const Access& access);

  async::Workers& workers_;
  Authority& authority_;
  Catalogue& catalogue_;
  const HostTools& host_tools_;
  Load& load_;
};

}  // namespace vitrine::gate
