#pragma once

#include <optional>
#include <string>

#include "gate/dispatcher.hpp"
#include "gate/grants.hpp"
#include "gate/views.hpp"

namespace vitrine::gate {

// The one path to every tool: visible, valid, approved, audited, and only then sent.
//
// A task here ends once its decision is on disk, and returns the call as it then stands. How the
// call ends is announced by the store's notifier, under the conversation's id. Each task throws
// Refusal, or store::StoreError, and then nothing is sent.
class Gate {
 public:
  Gate(async::Loop& loop, async::Workers& workers, store::Database& database, Catalogue& catalogue);

  // For a person or the model. The conversation must be the user's. `arguments` is JSON text.
  Task<Call> submit(const Caller& caller, const std::string& server, const std::string& tool,
                    const std::string& arguments);

  // For an app, which cannot choose the server or the conversation: they are its view's.
  Task<Call> submit_from_view(const std::string& user, const std::string& view,
                              const std::string& tool, const std::string& arguments);

  struct Approval {
    // Other arguments make a new call that replaces the pending one.
    std::optional<std::string> edited_arguments;
    std::optional<GrantScope> grant;
  };
  Task<Call> approve(const std::string& user, const std::string& id, const Approval& approval);
  Task<Call> deny(const std::string& user, const std::string& id);

  // Does nothing to a call that has ended.
  Task<Call> cancel(const std::string& user, const std::string& id);

  Views& views() { return views_; }

  Task<> stop() { return dispatcher_.stop(); }

 private:
  Task<> check(Call& call, const std::string& arguments);
  Task<> check_or_audit(Call& call, const std::string& arguments);
  Task<Call> approve_as_asked(Call call, Decision decision, std::optional<GrantScope> grant);
  Task<Call> approve_edited(const Call& asked, const Approval& approval);
  Task<> release_granted(Call approved);

  async::Workers& workers_;
  store::Database& database_;
  Catalogue& catalogue_;
  Ledger ledger_;
  Dispatcher dispatcher_;
  Views views_;
};

}  // namespace vitrine::gate
