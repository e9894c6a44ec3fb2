#pragma once

#include <string>
#include <string_view>

#include "json/value.hpp"

namespace vitrine::apps {

// Whether the text names one host, or the hosts below one domain, and cannot say anything else in
// a policy: `[scheme://][*.]host[:port][/path]`.
bool is_csp_source(std::string_view text);

// The Content-Security-Policy for an app with this `_meta.ui.csp`. It admits the declared domains
// that pass is_csp_source(), and no others: not even the sandbox's own origin.
std::string content_security_policy(const json::Value& csp);

}  // namespace vitrine::apps
