#pragma once

#include "calls/call.hpp"

namespace vitrine::calls::call_rows {

// Calls and their results in the store. Arguments that hold a secret are sealed there, and so is a
// result that repeats one. In the outcome and the progress it is masked.

// Of a call's message, and of that of its progress.
inline constexpr std::size_t max_message_bytes = 4000;
// How long a running call stays claimed without word from its process.
inline constexpr std::chrono::seconds lease_time(10);

// Inserts or updates the row. One that a page follows gets a new revision, which is announced.
void save(store::Transaction& transaction, Call& call);
// The same for a stored call that has ended. It writes only what an end can change.
void save_end(store::Transaction& transaction, Call& call);
void save_result(store::Sql& sql, const std::string& id, const json::Raw& result);
void save_screen_state(store::Sql& sql, const std::string& id, const json::Raw& state);
// Makes a call that waits into a card of another scope of its user and place.
void move_to(store::Transaction& transaction, const std::string& id, const access::Scope& scope);

bool exists(store::Sql& sql, const std::string& id);
std::optional<Call> find(store::Sql& sql, const std::string& id);
// These throw Refusal if there is no such call, and the second also if it is another user's.
Call get(store::Sql& sql, const std::string& id);
Call get_own(store::Sql& sql, const std::string& user, const std::string& id);
// The call, or the last that took its place as the user edited it.
Call latest_of(store::Sql& sql, Call call);
// Only the state and the duration.
Outcome course_of(store::Sql& sql, const std::string& id);
// Throws Refusal if the call has none.
json::Raw result(store::Sql& sql, const std::string& id);
bool has_result_within(store::Sql& sql, const std::string& id, std::int64_t characters);
json::Raw screen_state(store::Sql& sql, const std::string& id);
// The card, or the outside host's call, that a model knows by that number.
std::optional<Call> numbered(store::Sql& sql, const std::string& scope, std::int64_t position);
// Those of all the calls in a scope, to mask in what leaves its user's page.
std::vector<std::string> secrets_in(store::Sql& sql, const std::string& scope);

// A user's calls of that tool, or with no tool their cards, the newest first.
std::vector<Call> newest(store::Sql& sql, const std::string& user, const std::string& server,
                         const std::string& tool, std::size_t count);

// Each list is in the order that the calls were made.
std::vector<Call> cards_and_open_calls(store::Sql& sql, const std::string& scope);
std::vector<Call> changed_after(store::Sql& sql, const std::string& scope, std::int64_t revision);
std::vector<Call> open_in(store::Sql& sql, const std::string& scope);
std::vector<Call> open_of(store::Sql& sql, const std::string& user);
std::vector<Call> pending(store::Sql& sql);
std::vector<Call> pending_in_view(store::Sql& sql, const std::string& view);
std::int64_t count_open_in_view(store::Sql& sql, const std::string& view);

// Between the process that runs a call and the others. None of this makes a new revision.
void renew_lease(store::Sql& sql, const std::string& id);
void end_lease(store::Sql& sql, const std::string& id);
bool has_lease_before(store::Sql& sql, const std::string& id, base::Timestamp time);
// The first leaves out the jobs, as those can be taken up.
std::vector<Call> with_lease_before(store::Sql& sql, base::Timestamp time);
std::vector<Call> jobs_with_lease_before(store::Sql& sql, base::Timestamp time);
void ask_to_stop(store::Sql& sql, const std::string& id);
std::vector<std::string> asked_to_stop(store::Sql& sql);

// A call with no card stays only for a while, unless it is kept. The audit log has it for good.
void set_kept(store::Sql& sql, const std::string& id, bool is_kept);
// It removes a batch, and is true if there may be more.
bool remove_finished_without_card(store::Sql& sql, base::Timestamp before);
void remove(store::Sql& sql, const std::string& id);
// With all that refers to them.
void remove_all_in(store::Sql& sql, const std::string& scope);
void remove_cards_before(store::Sql& sql, const std::string& scope, base::Timestamp before);

// For what format 1 stored in the clear, and outside the search index.
void upgrade_all(store::Sql& sql);

}  // namespace vitrine::calls::call_rows
