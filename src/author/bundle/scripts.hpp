#pragma once

#include "author/bundle/sources.hpp"
#include "author/page/modules.hpp"

namespace vitrine::author {

// The address of a script that this program holds starts so.
inline constexpr std::string_view own_scheme = "vitrine:";

// The scripts of one page.
class Scripts {
 public:
  Scripts(const std::vector<Element>& page, Sources& sources) : map_(page), sources_(sources) {}

  // The element with one of the program's own scripts, or nothing if the page has it already.
  std::string own(const Reference& reference);

  struct Prepared {
    std::string needs;        // Elements that must come before it.
    std::string code;         // It cannot end its element.
    bool is_library = false;  // Whether it was a module, and now sets a global.
  };

  // `code` starts at `start`, and belongs to the <script> `element`.
  Prepared prepare(std::string_view code, const Place& start, const Element& element);

 private:
  void report(const Import& import, const Place& place);
  void report(const ScriptLink& link, const Place& place);

  ImportMap map_;
  Sources& sources_;
  std::set<std::string, std::less<>> given_;
};

}  // namespace vitrine::author
