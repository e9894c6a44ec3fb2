#pragma once

#include "author/check/rules.hpp"
#include "author/page/place.hpp"
#include "author/page/tokens.hpp"

namespace vitrine::author {

// How an app's scripts talk to their host.
class Conduct {
 public:
  Conduct(const ToolUis& tools, Findings& findings) : tools_(tools), findings_(findings) {}

  // `tokens` are those of `code`, which starts at `start`.
  void read(const Tokens& tokens, std::string_view code, const Place& start);

  // After the last script. What the page loads from elsewhere may hold the handshake.
  void conclude(const std::string& uri, bool has_unseen_scripts);

 private:
  void message_name(const Tokens& tokens, std::size_t at, const Place& place);
  void openai_member(std::string_view member, const Place& place);
  void tool_call(std::string_view name, const Place& place);
  void vendor_call(std::string_view what, std::string_view instead, const Place& place);

  const ToolUis& tools_;
  Findings& findings_;
  // By problem, at their first places. A fault only where there is no standard way beside them.
  std::map<std::string, Finding> vendor_calls_;
  bool shakes_hands_ = false;
  bool has_script_ = false;
  bool sends_initialize_ = false;
};

}  // namespace vitrine::author
