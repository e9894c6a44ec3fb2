#include "apps/ways_out.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "net/url.hpp"

namespace vitrine::apps {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::string_view extension_for(std::string_view mime_type) {
  static const std::map<std::string, std::string_view, std::less<>> known = {
      {"application/json", ".json"}, {"application/pdf", ".pdf"}, {"application/zip", ".zip"},
      {"image/jpeg", ".jpg"},        {"image/png", ".png"},       {"image/svg+xml", ".svg"},
      {"text/csv", ".csv"},          {"text/html", ".html"},      {"text/markdown", ".md"},
      {"text/plain", ".txt"}};
  const auto found = known.find(base::lowercase(base::trim(base::split(mime_type, ';').front())));
  return found == known.end() ? "" : found->second;
}

// How many bytes at the start are a character that shows as nothing or reorders its neighbours.
std::size_t invisible_at(std::string_view text) {
  const auto within = [&](std::string_view first, std::string_view last) {
    const std::string_view start = text.substr(0, first.size());
    return first <= start && start <= last;
  };
  if (within("\xC2\x80", "\xC2\x9F") || text.starts_with("\xD8\x9C")) return 2;
  const bool invisible = within("\xE2\x80\x8B", "\xE2\x80\x8F") ||
                         within("\xE2\x80\xA8", "\xE2\x80\xAF") ||
                         within("\xE2\x81\xA0", "\xE2\x81\xAF") || text.starts_with("\xEF\xBB\xBF");
  return invisible ? 3 : 0;
}

std::string with_plain_characters(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t skipped = invisible_at(text);
    const auto byte = static_cast<unsigned char>(text.front());
    const bool forbidden =
        byte < ' ' || byte == 0x7F || std::string_view("<>:\"|?*").find(text.front()) != none;
    if (skipped == 0) plain += forbidden ? '_' : text.front();
    text.remove_prefix(std::max<std::size_t>(skipped, 1));
  }
  return plain;
}

bool is_windows_device(std::string_view name) {
  const std::string stem = base::lowercase(name.substr(0, name.find('.')));
  if (stem == "con" || stem == "prn" || stem == "aux" || stem == "nul") return true;
  return stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
         stem.back() >= '0' && stem.back() <= '9';
}

}  // namespace

bool is_safe_link(std::string_view url) {
  constexpr std::size_t max_link_bytes = 32'768;
  if (url.size() > max_link_bytes || base::escape_controls(url) != url) return false;
  const std::string lower = base::lowercase(url);
  if (lower.starts_with("mailto:")) return true;
  if (!lower.starts_with("http://") && !lower.starts_with("https://")) return false;
  // In https://bank.example@other.example, the first name is not where it leads.
  const std::string_view rest = url.substr(url.find("//") + 2);
  const std::string_view authority = rest.substr(0, rest.find_first_of("/?#"));
  return !authority.empty() && authority.find_first_of("@\\") == none;
}

std::string download_name(std::string_view uri, std::string_view mime_type) {
  constexpr std::size_t max_stem_bytes = 180;
  constexpr std::size_t max_extension_bytes = 16;

  // Apps write file:///NAME with the name as it is, so there `#` and `?` belong to it.
  if (!uri.starts_with("file:")) uri = uri.substr(0, uri.find_first_of("?#"));
  const std::string path = base::valid_utf8(net::percent_decode(uri));
  std::string name = with_plain_characters(path.substr(path.find_last_of("/\\") + 1));
  name.erase(0, name.find_first_not_of(". "));
  name.erase(name.find_last_not_of(". ") + 1);
  if (name.empty()) name = "download";
  if (is_windows_device(name)) name.insert(0, "_");

  const std::size_t dot = name.rfind('.');
  const bool has_extension = dot != none && name.size() - dot <= max_extension_bytes;
  return base::abbreviate(has_extension ? name.substr(0, dot) : name, max_stem_bytes) +
         (has_extension ? name.substr(dot) : std::string(extension_for(mime_type)));
}

}  // namespace vitrine::apps
