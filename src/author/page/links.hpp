#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "author/page/html.hpp"
#include "author/page/tokens.hpp"

namespace vitrine::author {

// What a page loads an address for.
enum class Use { script, style, media, sprite, frame, base, plugin, connection };

// The list of `_meta.ui.csp` that can admit it. Empty if none can.
std::string_view csp_key(Use use);

enum class Reach {
  inside,  // Such as `data:` and `#id`: nothing is loaded.
  local,
  remote,
};

Reach reach_of(std::string_view url);

// Of a remote address: `scheme://host[:port]`, in lower case.
std::string origin_of(std::string_view url);

struct Link {
  Use use;
  std::string_view url;  // Points into the attribute's value, or into the script.
  std::string_view attribute;
};

// What a browser loads for an element, apart from its CSS. A hyperlink loads nothing.
std::vector<Link> links_of(const Element& element);

// Whether it is a `<link>` that only asks for an early load, or for a tab's icon.
bool is_hint(const Element& element);

struct ScriptLink : Link {
  std::string_view written;
  bool is_certain;  // False if it came through a variable, or may be for another use.
};

// The addresses that a script plainly hands to `fetch`, a socket, a worker or a `src`.
std::vector<ScriptLink> links_of(const Tokens& script);

}  // namespace vitrine::author
