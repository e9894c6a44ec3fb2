#include <gmock/gmock.h>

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

TEST(Template, RefusesOneAboveTheLimit) {
  EXPECT_THAT(
      [] {
        read(fmt::format(R"("mimeType":"text/html;profile=mcp-app","text":"{}")",
                         std::string(20 << 20, 'x')));
      },
      ThrowsMessage<BadTemplate>(HasSubstr("20.0 MB, and the limit is 16 MB")));
}

TEST(Template, TranslatesTheOpenaiKeys) {
  const Template app = read(R"("mimeType":"text/html+skybridge","text":"<p>","_meta":{
      "ui":{"prefersBorder":false},"openai/widgetPrefersBorder":true,
      "openai/widgetCSP":{"connect_domains":["a.example"]}})");
  EXPECT_EQ(app.dialect, Dialect::openai);
  EXPECT_EQ(app.ui["csp"]["connectDomains"].text(), R"(["a.example"])");
  EXPECT_EQ(app.ui["prefersBorder"].text(), "false");
}

TEST(Template, IsFoundInAResultOnlyUnderAUiAddress) {
  const auto embedded = [](std::string_view uri, std::string_view type) {
    return Template::embedded_in(json::Raw::parse(fmt::format(
        R"({{"content":[{{"type":"resource","resource":{{"uri":"{}","mimeType":"{}","text":"<p>"}}}}]}})",
        uri, type)));
  };
  EXPECT_EQ(embedded("ui://a", "text/html").value_or(Template()).dialect, Dialect::mcp_ui);
  EXPECT_FALSE(embedded("file:///a.html", "text/html"));
  EXPECT_THAT([&] { embedded("ui://a", "text/uri-list"); },
              ThrowsMessage<BadTemplate>(HasSubstr("text/uri-list")));
}

TEST(Template, TheHashCoversWhatTheAppMayReach) {
  const auto hash = [](const char* ui) { return Template{"<p>", json::Raw::parse(ui)}.hash(); };
  EXPECT_NE(hash(R"({"domain":"a.example"})"), hash("null"));
  EXPECT_NE((Template{"<p>", {}, Dialect::openai}.hash()), hash("null"));
  EXPECT_NE(hash(R"({"csp":{"connectDomains":["a.example"]}})"), hash("null"));
  EXPECT_NE(hash(R"({"permissions":{"camera":{}}})"), hash("null"));
}

}  // namespace
}  // namespace vitrine::apps
