#pragma once

#include <set>

#include "gateway/directory.hpp"
#include "gateway/options.hpp"

// Vitrine's host tools, as outside hosts see them. Some hosts refuse a slash in a tool's name, so
// `vitrine/save_view` is `vitrine__save_view` there.
namespace vitrine::gateway::own_tools {

inline constexpr std::string_view commit = "vitrine/commit_draft";
inline constexpr std::string_view reject = "vitrine/reject_draft";
inline constexpr std::string_view describe = "vitrine/describe_tool";
inline constexpr std::string_view rows = "vitrine/query_rows";
inline constexpr std::string_view confirm = "vitrine/confirm";
inline constexpr std::string_view export_file = "vitrine/export";

// Those that a client with apps is offered.
std::vector<std::string_view> offered(const Options& options);
std::string outside_name(std::string_view name);
std::set<std::string> all_outside_names();

// Adds to the gate those that only the gateway has.
void add(const Workshop& workshop, const Options& options);

}  // namespace vitrine::gateway::own_tools
