#include "apps/template.hpp"

#include <fmt/core.h>

#include "base/crypto.hpp"
#include "base/text.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::apps {
namespace {

const json::Raw* with_uri(std::string_view uri, const std::vector<json::Raw>& items) {
  const auto found = std::ranges::find_if(
      items, [&](const json::Raw& item) { return item["uri"].value().string() == uri; });
  return found == items.end() ? nullptr : &*found;
}

bool is_app_type(std::string_view mime_type) {
  std::string plain = base::lowercase(mime_type);
  std::erase_if(plain, [](char c) { return c == ' ' || c == '"'; });
  const auto parts = base::split(plain, ';');
  return parts.front() == "text/html" && std::ranges::count(parts, "profile=mcp-app") > 0;
}

}  // namespace

Template Template::read(std::string_view uri, const json::Raw& result) {
  const std::vector<json::Raw> contents = result["contents"].elements();
  if (contents.empty()) throw BadTemplate("the resource has no contents");
  const json::Raw* named = with_uri(uri, contents);
  const json::Raw& content = named ? *named : contents.front();

  const json::Value item = content.value();
  if (!is_app_type(item["mimeType"].string())) {
    throw BadTemplate(fmt::format("its MIME type is \"{}\", not {}",
                                  base::abbreviate(item["mimeType"].string(), 80),
                                  mcp::ui_mime_type));
  }
  const auto html =
      item["text"].is_string() ? item["text"].string() : base::from_base64(item["blob"].string());
  if (!html) throw BadTemplate("its blob is not Base64");
  if (html->empty()) throw BadTemplate("the resource is empty");
  return {base::valid_utf8(*html), content["_meta"]["ui"]};
}

std::string Template::hash() const {
  return base::sha256_hex(
      fmt::format("{}\n{}\n{}", ui["csp"].text(), ui["permissions"].text(), html));
}

json::Raw listed_ui(std::string_view uri, const std::vector<json::Raw>& resources) {
  const json::Raw* listed = with_uri(uri, resources);
  return listed ? (*listed)["_meta"]["ui"] : json::Raw();
}

}  // namespace vitrine::apps
