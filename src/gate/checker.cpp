#include "gate/checker.hpp"

#include <fmt/format.h>

#include "gate/policy.hpp"
#include "gate/refusal.hpp"

namespace vitrine::gate {
namespace {

using enum Refusal::Kind;

std::shared_ptr<const Tool> describe_from(const ToolSet& tools, Call& call) {
  auto tool = tools.find(call.tool);
  if (!tool) return tool;
  call.title = tool->title;
  call.effect = tool->effect;
  call.definition = tool->definition;
  call.definition_hash = tool->hash;
  call.app_pin = tool->app_pin;
  return tool;
}

void check_lookup(const Call& call) {
  if (call.purpose != Purpose::lookup) return;
  if (call.effect == Effect::read && !call.needs_confirmation) return;
  throw Refusal(forbidden,
                fmt::format("The tool {} {}, so a form cannot look anything up with it.", call.tool,
                            call.effect == Effect::read ? "needs approval" : "may change data"));
}

std::vector<std::string> about(const Access& access) {
  const Person& person = access.person();
  if (!person.barred.empty()) return {};
  std::vector<std::string> steps = {
      person.roles.empty()
          ? fmt::format("{} has no role.", person.id)
          : fmt::format("The roles of {}: {}.", person.id, fmt::join(person.roles, ", "))};
  if (!access.barred().empty()) return steps;
  const auto& [profile, system] = access.place();
  if (!profile.empty()) steps.push_back(fmt::format("The profile {} is open to them.", profile));
  if (!system.empty()) steps.push_back(fmt::format("The system {} is open to them.", system));
  return steps;
}

}  // namespace

Task<Checker::Found> Checker::find(Call& call, const Access& access) {
  access.required();
  Found found{.tool = describe_from(host_tools_.tools(), call)};
  Checked& checked = found.checked;
  if (found.tool) {
    checked.route.load = load_.take(access.user(), "");
  } else {
    const Server server = catalogue_.get(access, call.server)->hold();
    checked.route = {server, access.person().is_admin() || server->account().has_value()};
    call.server_fingerprint = server->fingerprint();
    call.server_label = server->settings().label();
    // So that a refusal for a server that is down is redacted by the tool's schema.
    describe_from(server->tools(), call);
    checked.route.load = load_.take(access.user(), call.server_label);
    // A person need not sit out the back-off. An app that polls would undo it.
    if (call.caller.origin == Origin::person) server->retry_now();
    co_await server->ready();
    found.tool = describe_from(server->tools(), call);
    if (!found.tool) {
      throw Refusal(not_found,
                    fmt::format("The server {} has no tool {}.", call.server, call.tool));
    }
    checked.ruling = access.on_tool(call.server, *found.tool);
    checked.rates = access.rates_for(call.server, *found.tool);
  }

  if (!policy::is_visible(*found.tool, call.caller.origin, call.caller.dialect)) {
    throw Refusal(forbidden,
                  fmt::format("The tool {} is not open to {}.", call.tool,
                              call.caller.origin == Origin::app ? "apps" : "people or models"));
  }
  if (checked.ruling.denies()) throw Refusal(forbidden, checked.ruling.reason);
  call.needs_confirmation =
      policy::needs_confirmation(*found.tool, call.caller.origin, checked.ruling);
  check_lookup(call);
  co_return found;
}

Task<Checked> Checker::check(Call& call, const std::string& arguments) {
  Caller& caller = call.caller;
  const Access access =
      co_await (caller.origin == Origin::outside
                    ? authority_.of(caller)
                    : authority_.in_conversation(caller.user, caller.conversation));
  caller.place = access.place();
  const Found found = co_await find(call, access);
  co_await workers_.run([&] { policy::check_arguments(found.tool->input, arguments); });
  co_return found.checked;
}

Task<Checker::Explanation> Checker::explain(Caller caller, std::string server, std::string tool) {
  const Access access = co_await authority_.choose(caller.user, caller.place);
  Call call = Call::make(caller, server, tool, "{}");
  Explanation explanation{about(access)};
  std::vector<std::string>& steps = explanation.steps;
  try {
    const Found found = co_await find(call, access);
    steps.push_back(fmt::format("The tool {} of {} is open to this caller, and its effect is {}.",
                                tool, call.server_label, base::name_of(call.effect)));
    if (found.tool->definition_pin == PinState::changed)
      steps.emplace_back("Its definition has changed since it was pinned.");
    for (const RateRule& rate : found.checked.rates) {
      steps.push_back(
          fmt::format("A rate limit allows {} calls in {} s.", rate.calls, rate.period.count()));
    }
    explanation.decision = policy::decide(call, found.checked.ruling, false);
    steps.push_back(policy::reason_for(call, found.checked.ruling, explanation.decision));
  } catch (const Refusal& refusal) {
    steps.emplace_back(refusal.what());
  }
  co_return explanation;
}

}  // namespace vitrine::gate
