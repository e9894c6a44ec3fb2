#include "gate/pins/pins.hpp"

#include "base/log.hpp"
#include "gate/grants.hpp"
#include "gate/refusal.hpp"
#include "gate/views/view_rows.hpp"
#include "json/write.hpp"
#include "people/users.hpp"

namespace vitrine::gate::pins {
namespace {

json::Raw for_audit(const Pin& pin) {
  return json::object({{"server", pin.server},
                       {"tool", pin.tool},
                       {"kind", base::name_of(pin.kind)},
                       {"uri", pin.uri},
                       {"hash", pin.hash}});
}

// What is seen for the first time becomes the pin. A new tool cannot bring in a changed template,
// though: it gets the pin that its URI already has.
Pin pin_at_first_sight(store::Sql& sql, const Pin& seen, const apps::Template* app) {
  Pin pin = seen;
  if (const std::vector<Pin> others = approved_pins.with_uri(sql, seen); !others.empty()) {
    pin = others.front();
    pin.tool = seen.tool;
  } else if (app) {
    view_rows::keep_template(sql, seen.hash, *app);
  }
  approved_pins.save(sql, pin);
  return pin;
}

void record_change(store::Transaction& transaction, const Ledger& ledger, const Pin& seen,
                   const apps::Template* app, bool was_pinned) {
  if (app) view_rows::keep_template(transaction.sql, seen.hash, *app);
  pin_changes.save(transaction.sql, seen);
  transaction.announce(changes_topic);
  if (!was_pinned) return;
  if (seen.kind == PinKind::definition) grants::void_all(transaction.sql, seen.server, seen.tool);
  ledger.note(transaction, std::string(people::vitrine_itself), "pin_changed", for_audit(seen));
  log::warning("{}: the {} of {} has changed. Review it on the Admin page, or with `vitrine pins`.",
               seen.server, base::name_of(seen.kind), seen.tool);
}

bool is_own(const Pin& change, const Terms& terms) {
  return change.seen_by == terms.user || change.seen_by.empty() || terms.user.empty();
}

std::vector<Pin> with_ids(const std::vector<Pin>& changes, const std::vector<std::string>& ids) {
  std::vector<Pin> chosen;
  for (const std::string& id : ids) {
    const auto found = std::ranges::find(changes, id, &Pin::id);
    if (found == changes.end()) {
      throw Refusal(Refusal::Kind::not_found,
                    "There is no such change. It was accepted, or the tool has changed again.");
    }
    chosen.push_back(*found);
  }
  return chosen;
}

void set_pin(store::Transaction& transaction, const Ledger& ledger, const std::string& user,
             const Pin& pin) {
  store::Sql& sql = transaction.sql;
  approved_pins.save(sql, pin);
  if (const auto change = pin_changes.find(sql, pin); change && change->is_same_as(pin))
    pin_changes.remove(sql, pin);
  if (!pin.hash.empty()) ledger.note(transaction, user, "accept_pin", for_audit(pin));
  transaction.next_revision(approvals_topic);
  transaction.announce(changes_topic);
}

}  // namespace

Verdict judge(store::Transaction& transaction, const Ledger& ledger, const Pin& seen,
              const apps::Template* app, const Terms& terms) {
  store::Sql& sql = transaction.sql;
  std::optional<Pin> pin = approved_pins.find(sql, seen);
  const bool awaited_reading = pin && pin->uri == seen.uri && pin->hash.empty() && app;
  if (!terms.strict && (!pin || awaited_reading)) pin = pin_at_first_sight(sql, seen, app);

  const bool was_pinned = pin && !(terms.strict && awaited_reading);
  Verdict differs{was_pinned ? PinState::changed : PinState::unapproved,
                  pin ? pin->content : json::Raw()};
  const std::optional<Pin> change = pin_changes.find(sql, seen);
  const bool has_no_app = seen.kind == PinKind::app && seen.uri.empty();
  if (seen.hash.empty() && !has_no_app) {
    // It is judged again when it is read, which is before it is served.
    const bool may_fit = pin && pin->uri == seen.uri && !(change && change->uri == seen.uri);
    return may_fit ? Verdict{} : differs;
  }
  if (has_no_app || (pin && pin->is_same_as(seen))) {
    if (change && is_own(*change, terms)) {
      pin_changes.remove(sql, *change);
      transaction.announce(changes_topic);
    }
    // One that was approved from a file gets its HTML now, for the next diff.
    if (app) view_rows::keep_template(sql, seen.hash, *app);
    return {};
  }
  if (change && change->is_same_as(seen)) return differs;
  Pin report = seen;
  report.seen_by = terms.user;
  record_change(transaction, ledger, report, app, was_pinned);
  return differs;
}

void forget_unlisted(store::Transaction& transaction, const std::string& server, const Terms& terms,
                     const std::function<bool(const std::string&)>& is_listed) {
  for (const Pin& change : pin_changes.all(transaction.sql)) {
    const bool has_no_tool = change.tool == change.uri;
    if (change.server != server || has_no_tool || !is_own(change, terms) || is_listed(change.tool))
      continue;
    pin_changes.remove(transaction.sql, change);
    transaction.announce(changes_topic);
  }
}

void dismiss(store::Transaction& transaction, const std::vector<std::string>& ids) {
  for (const Pin& change : with_ids(pin_changes.all(transaction.sql), ids))
    pin_changes.remove(transaction.sql, change);
  transaction.announce(changes_topic);
}

std::size_t accept(store::Transaction& transaction, const Ledger& ledger, const std::string& user,
                   const std::vector<std::string>& ids) {
  std::vector<Pin> changes = pin_changes.all(transaction.sql);
  const std::vector<Pin> chosen = with_ids(changes, ids);
  std::erase_if(changes, [&](const Pin& change) {
    return std::ranges::none_of(chosen, [&](const Pin& one) {
      return change.server == one.server && change.is_same_as(one);
    });
  });
  for (const Pin& change : changes) set_pin(transaction, ledger, user, change);
  return changes.size();
}

std::size_t approve(store::Transaction& transaction, const Ledger& ledger, const std::string& user,
                    const std::vector<Pin>& approved) {
  std::size_t fresh = 0;
  for (const Pin& pin : approved) {
    const std::optional<Pin> old = approved_pins.find(transaction.sql, pin);
    // One that was exported unread must not undo the pin that its reading has made since.
    if (old && old->uri == pin.uri && (pin.hash.empty() || old->hash == pin.hash)) continue;
    set_pin(transaction, ledger, user, pin);
    if (!pin.hash.empty()) ++fresh;
  }
  return fresh;
}

}  // namespace vitrine::gate::pins
