#pragma once

#include <exception>
#include <stop_token>

#include "chat/turn_rows.hpp"
#include "chat/workshop.hpp"

namespace vitrine::chat {

// The turn was stopped, or is now another process's. There is nothing to tidy up.
class LeaseLost : public std::exception {};

// The right to work on one turn.
struct Lease : Workshop {
  gate::Caller caller() const {
    return {.user = turn.user,
            .conversation = turn.conversation,
            .origin = gate::Origin::model,
            .message = answering,
            .place = place};
  }
  Task<gate::Access> access() const {
    return authority.in_conversation(turn.user, turn.conversation);
  }

  // Gives the job the turn as it now stands. Throws LeaseLost, and then nothing is written.
  Task<> write(std::function<void(store::Transaction&, Turn&)> job) const {
    co_await database.write([&](store::Transaction& transaction) {
      std::optional<Turn> now = turn_rows::find(transaction.sql, turn.id);
      if (!now || now->state != TurnState::running || now->holder != turn.holder) throw LeaseLost();
      job(transaction, *now);
    });
  }

  Turn turn;  // As it was when it was taken up.
  std::stop_token lost;
  gate::Place place;
  std::optional<std::string> answering;  // The id of the last message that is no reply.
};

}  // namespace vitrine::chat
