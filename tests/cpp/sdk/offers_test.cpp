// Apps, resources, prompts and handles, as a client meets them.
#include <gmock/gmock.h>

#include "sdk/server_process.hpp"

namespace vitrine {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;

constexpr std::string_view with_apps =
    R"({"extensions":{"io.modelcontextprotocol/ui":{"mimeTypes":["text/html;profile=mcp-app"]}}})";

enum class Tone { plain, polite, rude };
void describe(Choices<Tone>& choices) {
  choices.add("plain", Tone::plain);
  choices.add("polite", Tone::polite);
  choices.add("rude", Tone::rude);
}

struct Page {
  int book = 0;
  std::string path;
};
void describe(Fields<Page>& fields) {
  fields.add("book", &Page::book, {.minimum = 1});
  fields.add("path", &Page::path);
}

struct Letter : Page {
  std::optional<Tone> tone;
};
void describe(Fields<Letter>& fields) {
  fields.add("book", &Page::book, {.description = "Which"});
  fields.add("tone", &Letter::tone);
}

Result<Page> three_parts() {
  return Result(Page{1, "a"}).with_text("One page.").with_meta("secret", std::vector{7});
}

const App card{.name = "card",
               .html = "<p>울산",
               .csp = {.connect = {"https://a.example"}, .frames = {"https://*.b.example"}},
               .permissions = {.clipboard_write = true},
               .border = false};

ServerProcess start_with(const App& app) {
  return start([&](Server& server) {
    server.tool({.name = "show", .app = app}, three_parts);
    server.tool({.name = "help", .app = app, .visibility = Visibility::app}, three_parts);
    server.tool({.name = "hidden", .visibility = Visibility::model}, three_parts);
  });
}

json::Raw app_uri(ServerProcess& server) {
  return server.ask("tools/list")["tools"].elements().at(0)["_meta"]["ui"]["resourceUri"];
}

json::Raw read(ServerProcess& server, std::string_view quoted_uri) {
  const json::Raw answer = server.ask("resources/read", fmt::format(R"("uri":{})", quoted_uri));
  return answer["code"].is_null() ? answer["contents"].elements().at(0) : answer;
}

TEST(Apps, HaveTheirPolicyInBothTheListAndTheReadB13) {
  ServerProcess server = start_with(card);
  const json::Raw listed = server.ask("resources/list")["resources"].elements().at(0);
  const json::Raw content = read(server, app_uri(server).text());
  EXPECT_EQ(content["text"].value().string(), card.html);
  for (const json::Raw& item : {listed, content}) {
    EXPECT_EQ(item["uri"].text(), app_uri(server).text());
    EXPECT_EQ(item["mimeType"].value().string(), "text/html;profile=mcp-app");
    EXPECT_EQ(
        item["_meta"]["ui"].text(),
        R"({"csp":{"connectDomains":["https://a.example"],"frameDomains":["https://*.b.example"]},)"
        R"("permissions":{"clipboardWrite":{}},"prefersBorder":false})");
  }
  EXPECT_EQ(server.ask("resources/list")["resources"].elements().size(), 1);
  server.finish();
}

TEST(Apps, GetANewUriWithEachChangeAndStillAnswerToTheOldB24) {
  const auto uri_of = [](const App& app) {
    ServerProcess server = start_with(app);
    std::string uri(app_uri(server).text());
    server.finish();
    return uri;
  };
  const std::string first = uri_of(card);
  EXPECT_THAT(first, MatchesRegex(R"("ui://apps/card-[0-9a-f]{12}\.html")"));
  EXPECT_EQ(uri_of(card), first);
  EXPECT_NE(uri_of({.name = "card", .html = card.html}), first);

  App edited = card;
  edited.html = "<p>new";
  ServerProcess server = start_with(edited);
  EXPECT_NE(app_uri(server).text(), first);
  EXPECT_EQ(read(server, first)["text"].value().string(), "<p>new");
  EXPECT_EQ(read(server, R"("ui://apps/card.html")")["code"].text(), "-32602");
  server.finish();
}

TEST(Apps, OnlyToolIsListedAndServedB29) {
  ServerProcess server = start_with(card);
  const auto tools = server.ask("tools/list")["tools"].elements();
  EXPECT_EQ(tools.at(1)["_meta"]["ui"]["visibility"].text(), R"(["app"])");
  EXPECT_EQ(tools.at(2)["_meta"].text(), R"({"ui":{"visibility":["model"]}})");
  EXPECT_EQ(server.ask("tools/call", R"("name":"help")")["structuredContent"]["book"].text(), "1");
  server.finish();
}

TEST(Results, GiveTheModelTheDataWhereNoAppShowsIt) {
  ServerProcess server = start_with(card);
  const json::Raw shown = server.ask("tools/call", R"("name":"show")", with_apps);
  EXPECT_EQ(shown["content"].text(), R"([{"type":"text","text":"One page."}])");
  EXPECT_EQ(shown["structuredContent"].text(), R"({"book":1,"path":"a"})");
  EXPECT_EQ(shown["_meta"]["secret"].text(), "[7]");
  for (const json::Raw& result : {server.ask("tools/call", R"("name":"show")"),
                                  server.ask("tools/call", R"("name":"hidden")", with_apps)}) {
    EXPECT_EQ(result["content"].text(), R"([{"type":"text","text":"One page."},)"
                                        R"({"type":"text","text":"{\"book\":1,\"path\":\"a\"}"}])");
  }
  server.finish();
}

TEST(Screens, AreServedWithTheirDescriptor) {
  ServerProcess server = start_with(screen(R"({"title": "A page"})"));
  EXPECT_THAT(app_uri(server).value().string(), testing::StartsWith("ui://vitrine-sdk/record-"));
  EXPECT_THAT(read(server, app_uri(server).text())["text"].text(), HasSubstr("ui/initialize"));
  const json::Raw sent = server.ask("tools/call", R"("name":"show")")["_meta"]["vitrine/screen"];
  EXPECT_EQ(sent["tool"]["title"].text(), R"("A page")");

  const auto describe_tool = [&](std::string_view name) {
    return server.ask(
        "tools/call",
        fmt::format(R"("name":"vitrine__describe_tool","arguments":{{"tool":"{}"}})", name));
  };
  EXPECT_EQ(describe_tool("show")["structuredContent"].text(), sent.text());
  EXPECT_EQ(describe_tool("hidden")["isError"].text(), "true");
  EXPECT_THAT(server.ask("tools/list", "", with_apps).text(), HasSubstr("describe_tool"));
  EXPECT_THAT(server.ask("tools/list").text(), Not(HasSubstr("describe_tool")));
  server.finish();
}

void library(Server& server) {
  const auto many = [](const Typing& typing) {
    return std::vector<std::string>(150, typing.others.at("book") + typing.text);
  };
  server.resource({.uri = "books://{book}/{+path}.md", .name = "page", .complete = many},
                  [](const Page& page) -> Result<Page> {
                    if (page.book == 13) return tool_error("It is lent out.");
                    return page;
                  });
  server.resource({.uri = "books://1/cover.md", .name = "cover"}, [] { return "\xb0\xa1 cover"; });
  server.resource({.uri = "books://logo", .name = "logo", .binary = true}, [] { return "\xff"; });
  server.resource({.uri = "books://broken", .name = "broken"}, []() -> std::string { throw 7; });
  server.prompt({.name = "letter"}, [](const Letter& in) {
    Content opening = Content::text(in.tone == Tone::rude ? "Oi" : "Dear");
    opening.from_assistant = true;
    return std::vector{Content::link("books://" + std::to_string(in.book), "book"), opening};
  });
}

TEST(Resources, MatchTemplatesIntoTypedFields) {
  ServerProcess server = start(library);
  EXPECT_EQ(read(server, R"("books://7/a.md/%EA%B0%80.md")")["text"].value().string(),
            R"({"book":7,"path":"a.md/가"})");
  EXPECT_EQ(read(server, R"("books://logo")")["blob"].text(), R"("/w==")");
  EXPECT_EQ(read(server, R"("books://13/a.md")").text(),
            R"({"code":-32602,"message":"It is lent out.","data":{"uri":"books://13/a.md"}})");
  for (const char* uri : {"0/a.md", "x/a.md", "7/.md", "7/a.mdx", "7/../a.md", "7/a/%2E%2E/b.md",
                          "7//a.md", "7/a%00.md", "7%2F1/a.md", "logo2"}) {
    EXPECT_EQ(read(server, fmt::format(R"("books://{}")", uri))["code"].text(), "-32602") << uri;
  }
  EXPECT_EQ(read(server, R"("books://broken")")["code"].text(), "-32603");
  EXPECT_EQ(server.ask("resources/list")["resources"].elements().size(), 3);
  EXPECT_EQ(server.ask("resources/templates/list")["resourceTemplates"].text(),
            R"([{"name":"page","uriTemplate":"books://{book}/{+path}.md",)"
            R"("mimeType":"application/json"}])");
  server.finish();
}

TEST(Resources, SendValidUtf8ForCp949TextB44) {
  ServerProcess server = start(library);
  EXPECT_EQ(read(server, R"("books://1/cover.md")")["text"].value().string(), "\uFFFD\uFFFD cover");
  server.finish();
}

TEST(Prompts, TakeTypedArgumentsAndCompleteThem) {
  ServerProcess server = start(library);
  EXPECT_EQ(server.ask("prompts/list")["prompts"].elements().at(0)["arguments"].text(),
            R"([{"name":"book","description":"Which","required":true},)"
            R"({"name":"tone","required":false}])");
  EXPECT_EQ(
      server
          .ask("prompts/get",
               R"("name":"letter","arguments":{"book":"4","tone":"rude"})")["messages"]
          .text(),
      R"([{"role":"user","content":{"type":"resource_link","uri":"books://4","name":"book"}},)"
      R"({"role":"assistant","content":{"type":"text","text":"Oi"}}])");
  EXPECT_THAT(server.ask("prompts/get", R"("name":"letter","arguments":{"book":"four"})").text(),
              HasSubstr(R"(-32602,"message":"Invalid arguments: book: )"));

  const json::Raw tones = server.ask(
      "completion/complete",
      R"("ref":{"type":"ref/prompt","name":"letter"},"argument":{"name":"tone","value":"P"})");
  EXPECT_EQ(tones["completion"]["values"].text(), R"(["plain","polite"])");
  const json::Raw paths =
      server.ask("completion/complete",
                 R"("ref":{"type":"ref/resource","uri":"books://{book}/{+path}.md"},)"
                 R"("argument":{"name":"path","value":"a"},"context":{"arguments":{"book":"7"}})");
  EXPECT_EQ(paths["completion"]["values"].value().array().size(), 100);
  EXPECT_THAT(paths.text(), HasSubstr(R"("7a"],"total":150,"hasMore":true)"));
  server.finish();
}

TEST(Server, NamesEveryMistakeAndDoesNotStart) {
  const auto ending =
      start([](Server& server) {
        const auto page = [](const Page& in) { return in; };
        server.tool({.name = "a", .app = {"nowhere"}}, page);
        server.tool({.name = "b", .app = {.name = "x", .html = "x", .csp = {.connect = {"*"}}}},
                    page);
        server.tool({.name = "c", .app = card}, page);
        server.tool({.name = "d", .app = {.name = "card", .html = card.html}}, page);
        server.tool({.name = "e", .app = screen("{")}, page);
        server.tool({.name = "f", .input_schema = Json::parse("{}")}, page);
        server.prompt({.name = "g"}, page);
        server.resource({.uri = "h://{book}", .name = "h"}, page);
        server.resource({.uri = "i://{book}/{page}", .name = "i"}, page);
      }).finish();
  EXPECT_EQ(ending.status, 1);
  for (const char* mistake :
       {R"(Tool "a": nowhere.html is not in the folder)", R"(Tool "b": csp: "*" is not an origin)",
        R"(Tool "d": c gives the same app other options)", R"(Tool "e": Not JSON)",
        R"(Tool "f": input_schema is for)", R"(Prompt "g": its handler returns)",
        "the URI must have {path} once", "the handler's struct has no field page"}) {
    EXPECT_THAT(ending.errors, HasSubstr(mistake));
  }
  const auto hinted = start_with(screen(R"({"fields": {"pth": {"title": "P"}}})")).finish();
  EXPECT_EQ(hinted.status, 1);
  EXPECT_THAT(hinted.errors, HasSubstr(R"(no field "pth")"));
}

TEST(Handles, EndWhenTakenExpiredOrCrowdedOut) {
  Handles<int> handles({.capacity = 2});
  const std::string first = handles.put(1);
  const std::string second = handles.put(2);
  EXPECT_EQ(handles.get(first), 1);
  const std::string third = handles.put(3);
  EXPECT_THROW(handles.get(first), ToolError);
  EXPECT_EQ(handles.take(second), 2);
  EXPECT_THROW(handles.take(second), ToolError);
  EXPECT_EQ(handles.get(third), 3);

  Handles<int> fleeting({.lifetime = std::chrono::milliseconds(0)});
  EXPECT_THROW(fleeting.get(fleeting.put(1)), ToolError);
}

}  // namespace
}  // namespace vitrine
