#include <gmock/gmock.h>

#include "apps/csp.hpp"
#include "apps/template.hpp"
#include "apps/tool_ui.hpp"
#include "json/parse.hpp"

namespace vitrine::apps {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Template read(std::string_view fields) {
  return Template::read("ui://a",
                        json::Raw::parse(fmt::format(R"({{"contents":[{{{}}}]}})", fields)));
}

TEST(Csp, AnAppThatDeclaresNothingGetsNoNetwork) {
  EXPECT_EQ(content_security_policy({}),
            "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
            "img-src data:; media-src data:; font-src 'none'; connect-src 'none'; "
            "frame-src 'none'; base-uri 'none'; object-src 'none'; form-action 'none'");
}

TEST(Csp, EachListReachesItsOwnDirectives) {
  EXPECT_EQ(
      content_security_policy(json::parse(
          R"({"connectDomains":["wss://c.example","*"],"resourceDomains":["https://*.r.example"],
                    "frameDomains":["f.example:8443"],"baseUriDomains":["https://b.example/x/",5]})")),
      "default-src 'none'; script-src 'unsafe-inline' https://*.r.example; "
      "style-src 'unsafe-inline' https://*.r.example; img-src data: https://*.r.example; "
      "media-src data: https://*.r.example; font-src https://*.r.example; "
      "connect-src wss://c.example; frame-src f.example:8443; base-uri https://b.example/x/; "
      "object-src 'none'; form-action 'none'");
}

TEST(Csp, ADomainCannotSayAnythingElse) {
  for (const char* text :
       {"", "*", "https:", "https://*", "*.com", "data:", "'unsafe-eval'",
        "a.example; script-src *", "a.example b.example", "a.example,b", "a.example/;x",
        "a.example\r\nX: y", "https://a.*.example", "ftp://a.b"}) {
    EXPECT_FALSE(is_csp_source(text)) << text;
  }
}

TEST(ToolUi, VisibilityFailsClosed) {
  const auto who = [](std::string_view ui) {
    const ToolUi read = ToolUi::of(json::parse(fmt::format(R"({{"_meta":{{"ui":{}}}}})", ui)));
    return std::pair(read.for_model, read.for_apps);
  };
  EXPECT_EQ(who("{}"), std::pair(true, true));
  EXPECT_EQ(who(R"({"visibility":["app"]})"), std::pair(false, true));
  EXPECT_EQ(who(R"({"visibility":["model"]})"), std::pair(true, false));
  EXPECT_EQ(who(R"({"visibility":[]})"), std::pair(false, false));
  EXPECT_EQ(who(R"({"visibility":"app"})"), std::pair(false, false));
}

TEST(ToolUi, PrefersTheNestedUriToTheFlatOne) {
  const auto uri = [](const char* tool) { return ToolUi::of(json::parse(tool)).resource_uri; };
  EXPECT_EQ(uri(R"({"_meta":{"ui/resourceUri":"flat"}})"), "flat");
  EXPECT_EQ(uri(R"({"_meta":{"ui/resourceUri":"flat","ui":{"resourceUri":"nested"}}})"), "nested");
}

TEST(Template, ComesAsTextOrBlob) {
  const Template text = read(R"("mimeType":"text/html;profile=mcp-app","text":"<p>")");
  const Template blob =
      read(R"("mimeType":"Text/HTML; charset=utf-8; profile=mcp-app","blob":"PHA+")");
  EXPECT_EQ(blob.html, "<p>");
  EXPECT_EQ(blob.hash(), text.hash());
}

TEST(Template, NamesWhatIsWrong) {
  EXPECT_THAT([] { read(R"("mimeType":"text/html","text":"<p>")"); },
              ThrowsMessage<BadTemplate>(HasSubstr("MIME type is \"text/html\"")));
  EXPECT_THAT([] { read(R"("mimeType":"text/html;profile=mcp-app","blob":"?")"); },
              ThrowsMessage<BadTemplate>(HasSubstr("Base64")));
}

TEST(Template, TheHashCoversWhatTheAppMayReach) {
  const auto hash = [](const char* ui) { return Template{"<p>", json::Raw::parse(ui)}.hash(); };
  EXPECT_EQ(hash(R"({"prefersBorder":true})"), hash("null"));
  EXPECT_NE(hash(R"({"csp":{"connectDomains":["a.example"]}})"), hash("null"));
  EXPECT_NE(hash(R"({"permissions":{"camera":{}}})"), hash("null"));
}

}  // namespace
}  // namespace vitrine::apps
