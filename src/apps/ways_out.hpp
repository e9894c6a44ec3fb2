#pragma once

#include <string>
#include <string_view>

// The two ways in which an app can ask to hand something to the user outside its frame.
namespace vitrine::apps {

// Whether a link may be offered to the user: an http, https or mailto address that shows plainly
// where it leads.
bool is_safe_link(std::string_view url);

// The name to save a download under, from its resource's URI and MIME type. It names no folder,
// hides nothing, and is valid on Windows too.
std::string download_name(std::string_view uri, std::string_view mime_type);

}  // namespace vitrine::apps
