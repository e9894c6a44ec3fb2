#pragma once

#include <array>

#include "reasons/reason.hpp"

namespace vitrine::audit {

// Why a call may run, or why not. The names are stored, so they never change.
enum class Decision {
  read,
  host,
  outside,
  person,
  granted,
  approved,
  edited,
  asked,
  denied,
  refused,
  policy,
  referred,  // Its user has agreed, and it is left to a second person.
};

constexpr auto names_of(Decision) {
  return std::to_array<std::string_view>({"read", "host", "outside", "person", "granted",
                                          "approved", "edited", "asked", "denied", "refused",
                                          "policy", "referred"});
}

// Who a record names for what no user does. No user can have these ids.
inline constexpr std::string_view command_line = "command line";
inline constexpr std::string_view vitrine_itself = "vitrine";

// A call as it stands at one moment. It only refers to its texts.
struct Record {
  std::string_view call;
  std::optional<std::string_view> replaces;
  std::optional<std::string_view> replaced_by;
  std::optional<std::string_view> draft;
  std::string_view user;
  std::optional<std::string_view> conversation;
  std::string_view profile;
  std::string_view system;
  std::optional<std::string_view> message;
  std::string_view origin = "person";
  std::optional<std::string_view> client;
  std::optional<std::string_view> view;
  std::optional<std::string_view> card;
  std::optional<std::string_view> template_hash;
  std::string_view server;
  std::string_view tool;
  std::optional<std::string_view> effect;
  json::Raw arguments;
  json::Raw input_schema;  // To redact them by.
  Decision decision = Decision::host;
  Reason reason;
  std::string_view outcome = "done";
  Reason cause;
  std::string_view detail;  // What the server said, after the cause.
  std::optional<std::int64_t> duration_ms;
  // Of a call that has gone to a second person.
  std::optional<std::string_view> approver_role;
  std::optional<std::string_view> approver;
  std::string_view approver_reason;
  std::string_view fingerprint;  // Of the server, for a call with no row. It is not exported.
  bool is_intent = false;        // See intents.hpp.
};

}  // namespace vitrine::audit
