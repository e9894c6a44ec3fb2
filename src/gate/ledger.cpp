#include "gate/ledger.hpp"

#include "gate/call_rows.hpp"

namespace vitrine::gate {

void Ledger::admit(store::Transaction& transaction, Call& call, Decision decision) const {
  call.decision = decision;
  call.state = decision == Decision::asked ? State::pending : State::running;
  if (call.state == State::running) call.lease_until = base::from_now(lease_time);
  call_rows::save(transaction, call);
  audit_.append(transaction.sql, call);
}

void Ledger::end(store::Transaction& transaction, Call& call, State state,
                 std::string message) const {
  call.state = state;
  call.message = std::move(message);
  call.progress = {};
  call.lease_until.reset();
  call_rows::save(transaction, call);
  audit_.append(transaction.sql, call);
}

void Ledger::refuse(store::Transaction& transaction, Call call, std::string reason) const {
  call.decision = Decision::refused;
  call.state = State::refused;
  call.message = std::move(reason);
  audit_.append(transaction.sql, call);
}

State state_when_cut_off(const Call& call, State for_a_read) {
  return call.effect == Effect::read ? for_a_read : State::unknown;
}

}  // namespace vitrine::gate
