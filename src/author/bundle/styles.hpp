#pragma once

#include "author/bundle/sources.hpp"

namespace vitrine::author {

// The CSS with its imports, images and fonts inside. It starts at `start`, in a file of `folder`.
std::string inline_css(std::string_view css, const Place& start,
                       const std::filesystem::path& folder, Sources& sources);
std::string inline_css(const SourceFile& file, Sources& sources);

// The same CSS, written so that it cannot end a <style> element.
std::string escape_style(std::string_view css);

}  // namespace vitrine::author
