#include "cli/housekeeping.hpp"

#include "access/people/sign_ins.hpp"
#include "access/rates.hpp"
#include "audit/blocks.hpp"
#include "calls/call_rows.hpp"
#include "calls/ledger.hpp"
#include "chat/conversation_rows.hpp"
#include "chat/departure.hpp"
#include "chat/message_rows.hpp"
#include "library/attachments/attachment_rows.hpp"
#include "library/saved_views.hpp"
#include "store/migrations.hpp"
#include "views/app_data.hpp"
#include "views/views.hpp"

namespace vitrine::cli {

Task<> keep_house(calls::Services services) {
  using namespace std::chrono_literals;
  // Much work is done in batches, with room for calls in between.
  for (bool has_more = false;; co_await async::sleep(services.loop, has_more ? 10ms : 2000ms)) {
    try {
      const std::set<std::string> in_flight = services.gate.calls_in_flight();
      // With nothing to do, this commits no page and so does not touch the disk.
      has_more = co_await services.database.write([&](store::Transaction& transaction) {
        const base::Timestamp now = base::now();
        access::sign_ins::end_expired(transaction, now);
        access::rates::forget_rested(transaction.sql, now);
        library::attachment_rows::sweep(transaction.sql, now);
        const bool has_more_views = views::sweep(transaction, now);
        const bool has_more_blocks = audit::blocks::index_next(transaction.sql);
        return calls::ledger::sweep(transaction, now, in_flight) || has_more_views ||
               has_more_blocks;
      });
      if (!has_more) has_more = co_await services.database.shrink();
    } catch (const store::StoreError&) {
      has_more = false;  // Whoever makes a call is told the cause.
    }
  }
}

void finish_upgrade(store::Sql& sql) {
  store::finish_migration(sql, [&] {
    calls::call_rows::upgrade_all(sql);
    calls::question_rows::seal_all(sql);
    views::app_data::seal_all(sql);
    library::SavedViews::seal_all(sql);
    chat::message_rows::write_all_again(sql);
    chat::conversation_rows::index_all(sql);
    sql.transact(store::Sql::Intent::write, [&] {
      store::Transaction transaction(sql);
      for (const access::User& user : access::users::all(sql)) {
        if (user.disabled)
          chat::end_work_of(transaction, user.id, std::string(audit::vitrine_itself));
      }
    });
  });
}

}  // namespace vitrine::cli
