#include "screens/reference.hpp"

#include <charconv>
#include <string>

#include "base/text.hpp"

namespace vitrine::screens {
namespace {

// A step of a JSON Pointer in a URI's fragment is escaped twice: as %XX, and as ~0 or ~1.
std::string unescape(std::string_view step) {
  std::string key;
  for (std::size_t at = 0; at < step.size(); ++at) {
    const std::string_view hex = step.substr(at + 1, 2);
    unsigned char byte = 0;
    if (step[at] == '%' && hex.size() == 2 &&
        std::from_chars(hex.begin(), hex.end(), byte, 16).ptr == hex.end()) {
      key += static_cast<char>(byte);
      at += 2;
    } else if (step[at] == '~' && !hex.empty()) {
      key += step[++at] == '1' ? '/' : '~';
    } else {
      key += step[at];
    }
  }
  return key;
}

const json::Value* child_of(const json::Value& parent, std::string_view key) {
  if (!parent.is_array()) return parent.find(key);
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(key.begin(), key.end(), index);
  const bool found = error == std::errc() && end == key.end() && index < parent.array().size();
  return found ? &parent.array()[index] : nullptr;
}

}  // namespace

const json::Value* resolve(const json::Value& root, std::string_view reference) {
  if (reference == "#") return &root;
  if (!reference.starts_with("#/")) return nullptr;
  const json::Value* target = &root;
  for (const std::string_view step : base::split(reference.substr(2), '/')) {
    target = child_of(*target, unescape(step));
    if (!target) break;
  }
  return target;
}

}  // namespace vitrine::screens
