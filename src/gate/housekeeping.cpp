#include "gate/housekeeping.hpp"

#include "gate/call_rows.hpp"
#include "gate/drafts.hpp"
#include "gate/rules/rates.hpp"
#include "gate/views/views.hpp"
#include "people/sign_ins.hpp"

namespace vitrine::gate {
namespace {

using namespace std::chrono_literals;

constexpr async::Duration interval = 2s;
constexpr async::Duration app_call_waits = 30min;
constexpr async::Duration app_call_kept = 24h;
constexpr async::Duration view_lasts = 30 * 24h;
constexpr async::Duration view_log_kept = 30 * 24h;

}  // namespace

void sweep(store::Transaction& transaction, const Ledger& ledger, base::Timestamp now,
           const CallIds& in_flight) {
  store::Sql& sql = transaction.sql;
  for (Call& call : call_rows::in_state(sql, State::running)) {
    if (call.lease_until >= now || in_flight.contains(call.id)) continue;
    ledger.end(transaction, call, state_when_cut_off(call, State::failed),
               "Vitrine stopped while the call was running.");
  }
  for (Call& call : call_rows::in_state(sql, State::pending)) {
    const async::Duration waits = call.caller.view ? app_call_waits : drafts::lifetime;
    const bool expires = call.caller.view || call.caller.origin == Origin::outside;
    if (!expires || call.created_at >= now - waits.count()) continue;
    ledger.end(transaction, call, State::cancelled, "Nobody decided in time.");
  }
  people::sign_ins::end_expired(transaction, now);
  rates::forget_rested(sql, now);
  for (const std::string& view : view_rows::outlived(sql, now - view_lasts.count())) {
    close_view(transaction, ledger, view);
  }
  view_rows::remove_closed_before(sql, now - view_log_kept.count());
  call_rows::remove_finished_without_card(sql, now - app_call_kept.count());
}

Task<> keep_house(async::Loop& loop, store::Database& database, const Ledger& ledger,
                  std::function<CallIds()> in_flight) {
  for (;; co_await async::sleep(loop, interval)) {
    try {
      const CallIds own = in_flight();
      // With nothing to do, this commits no page and so does not touch the disk.
      co_await database.write(
          [&](store::Transaction& transaction) { sweep(transaction, ledger, base::now(), own); });
    } catch (const store::StoreError&) {
      continue;  // Whoever makes a call is told the cause.
    }
  }
}

}  // namespace vitrine::gate
