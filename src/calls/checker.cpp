#include "calls/checker.hpp"

#include "access/approvers.hpp"
#include "access/grants.hpp"
#include "access/rates.hpp"
#include "calls/arguments.hpp"

namespace vitrine::calls {
namespace {

std::shared_ptr<const upstream::Tool> aim_at(const upstream::ToolSet& tools, Call& call) {
  auto tool = tools.find(call.tool);
  if (!tool) return tool;
  if (call.title.empty()) call.title = tool->title;
  call.target.definition = tool->definition;
  call.target.effect = tool->effect;
  return tool;
}

Task<access::Access> access_at_sending(access::Authority& authority, const Call& call,
                                       const access::Scope& scope) try {
  co_return co_await (call.target.effect == config::Effect::read ? authority.of(scope)
                                                                 : authority.as_stored(scope));
} catch (const store::StoreError& error) {
  throw Refusal(reasons::store_unusable(error.what()));
}

// Few calls need a second person, so only for those are the users gone through.
access::Verdict decide_with(store::Sql* sql, const access::Attempt& attempt, access::Facts facts) {
  access::Verdict verdict = access::decide(attempt, facts);
  facts.lacks_approvers =
      sql && verdict.approvers &&
      !access::has_approver(*sql, facts.access.person(), verdict.approvers->role);
  return facts.lacks_approvers ? access::decide(attempt, facts) : verdict;
}

}  // namespace

access::Use Checked::use_by(const Call& call) const {
  return {call.scope, call.caller,      route.label,   call.target.fingerprint,
          call.tool,  route.tool->hash, call.arguments};
}

std::vector<config::RateRule> Checked::rates_for(const Call& call) const {
  return route.server ? access.rates_for(call.server, *route.tool)
                      : std::vector<config::RateRule>();
}

access::Verdict Checked::verdict_on(const Call& call, const access::Terms& terms,
                                    store::Sql* sql) const {
  return decide_with(sql, {call.caller, call.server, terms, call.draft.has_value()},
                     {.access = access,
                      .tool = *route.tool,
                      .bad_arguments = bad_arguments ? bad_arguments->reason() : Reason(),
                      .rate_used_up = sql ? access::rates::used_up(*sql, rates_for(call),
                                                                   use_by(call), base::now())
                                          : Reason(),
                      .is_granted = sql && access::grants::cover(*sql, use_by(call)),
                      .is_marked_read = sql && route.tool->may_only_read() &&
                                        access::grants::mark_as_read(*sql, use_by(call))});
}

access::Verdict Checked::verdict_once_agreed(const Call& call, store::Sql& sql,
                                             const access::Person* approver) const {
  return decide_with(&sql, {.caller = call.caller, .server = call.server, .is_agreed = true},
                     {.access = access, .tool = *route.tool, .approver = approver});
}

bool Checked::may_mark(const Call& call) const {
  // A mark keeps the arguments in the clear, and needs a pin to end when its tool changes.
  return !route.tool->hash.empty() && access::may_mark_call(access, call.server, *route.tool) &&
         !call.redaction().has_secrets();
}

Refusal Checked::refusal(const access::Verdict& verdict) const {
  return bad_arguments && bad_arguments->reason() == verdict.reason ? *bad_arguments
                                                                    : Refusal(verdict.reason);
}

Task<Checked> Checker::find(Call& call) {
  access::Access access = co_await authority_.of(call.scope);
  access.required();
  Route route{.tool = aim_at(host_tools_.tools(), call)};
  if (route.tool) {
    route.load = load_.take(access.user(), "");
    co_return Checked{std::move(access), std::move(route)};
  }
  // While a server starts, the user's rights can change, and so can the server of that name.
  for (upstream::Server server = catalogue_.get(access, call.server); server != route.server;
       server = catalogue_.get(access, call.server)) {
    route = {.server = server->hold(), .label = server->settings().label()};
    call.target.fingerprint = server->fingerprint();
    // So that a refusal for a server that is down is redacted by the tool's schema.
    aim_at(server->tools(), call);
    route.load = load_.take(access.user(), route.label);
    if (server->health().state == upstream::Health::State::ready) break;
    // A person need not sit out the back-off. An app that polls would undo it.
    if (call.caller.origin == access::Origin::person) server->retry_now();
    co_await server->ready();
    access = co_await authority_.as_stored(call.scope);
  }
  route.shows_output = access.person().is_admin() || route.server->account().has_value();
  route.tool = aim_at(route.server->tools(), call);
  if (!route.tool) throw Refusal(reasons::no_such_tool(call.server, call.tool));
  co_return Checked{std::move(access), std::move(route)};
}

Task<Checked> Checker::check(Call& call, const std::string& arguments) {
  Checked checked = co_await find(call);
  // An outside host must get as far as it would without the gateway.
  const auto extra =
      call.caller.origin == access::Origin::outside && !access::is_host_tool(call.tool)
          ? Undeclared::left_to_schema
          : Undeclared::refused;
  const schema::Schema& input = checked.route.tool->input;
  if (!is_plainly_valid(input, arguments, extra))
    checked.bad_arguments =
        co_await workers_.run([&] { return fault_in(input, arguments, extra); });
  co_return checked;
}

Task<> Checker::check_at_sending(const Call& call, const Route& route) {
  std::optional<access::Person> approver;
  if (call.referral && call.referral->approver)
    approver =
        (co_await access_at_sending(authority_, call, {.user = *call.referral->approver})).person();
  const access::Access access = co_await access_at_sending(authority_, call, call.scope);
  if (catalogue_.get(access, call.server) != route.server)
    throw Refusal(reasons::connection_replaced());
  const auto tool = route.server->tools().find(call.tool);
  if (!tool) throw Refusal(reasons::no_such_tool(call.server, call.tool));

  const audit::Decision before = call.verdict.decision;
  const bool is_agreed = before == audit::Decision::approved || before == audit::Decision::edited;
  const access::Verdict now =
      access::decide({call.caller, call.server, {}, call.draft.has_value(), is_agreed},
                     {.access = access,
                      .tool = *tool,
                      .is_granted = before == audit::Decision::granted,
                      .is_marked_read = call.is_marked_read(),
                      .approver = approver ? &*approver : nullptr});
  if (now.refuses()) throw Refusal(now.reason);
  if (tool->effect > call.target.effect ||
      !upstream::is_same_definition(tool->listed, route.tool->listed))
    throw Refusal(reasons::changed_meanwhile());
  if (now.is_referred() || (now.waits() && !is_agreed))
    throw Refusal(reasons::needs_approval_now() + now.reason);
}

}  // namespace vitrine::calls
