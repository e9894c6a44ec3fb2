#include "model/api/request.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "model/api/history.hpp"

namespace vitrine::model {
namespace {

using json::Raw;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

const Settings settings = {.base_url = "http://127.0.0.1:1/v1",
                           .model = "m",
                           .api_key = "s3cret",
                           .max_output_tokens = 100,
                           .takes_images = true};

Entry user(std::string text, std::vector<Image> images = {}) {
  return {.said = {.text = std::move(text)}, .images = std::move(images)};
}

Entry reply(std::string text, std::vector<ToolCall> calls = {}) {
  std::vector<ToolResult> results(calls.size(), {"ok"});
  return {true, {std::move(text), std::move(calls)}, {}, std::move(results)};
}

Prompt one_step() {
  return {"Be brief.",
          {user("Look", {{"image/png", "AAAA"}}),
           reply("Yes", {{"a", "stock", R"({"n": 9007199254740993})"}})},
          {{"stock", "Stock", Raw::parse(R"({"type": "object", "properties": {}})")}}};
}

TEST(Request, ForOpenAi) {
  const net::HttpCall call = openai_request(settings, one_step(), {});
  EXPECT_EQ(call.url, "http://127.0.0.1:1/v1/chat/completions");
  EXPECT_THAT(call.headers, Contains(Pair("Authorization", "Bearer s3cret")));
  EXPECT_EQ(call.body, Raw::parse(R"({
    "model": "m", "stream": true, "stream_options": {"include_usage": true}, "max_tokens": 100,
    "tools": [{"type": "function", "function": {"name": "stock", "description": "Stock",
      "parameters": {"type": "object", "properties": {}}}}],
    "messages": [
      {"role": "system", "content": "Be brief."},
      {"role": "user", "content": [{"type": "text", "text": "Look"},
        {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}]},
      {"role": "assistant", "content": "Yes", "tool_calls": [{"id": "a", "type": "function",
        "function": {"name": "stock", "arguments": "{\"n\":9007199254740993}"}}]},
      {"role": "tool", "tool_call_id": "a", "content": "ok"}]})")
                           .text());
}

TEST(Request, ForAnthropic) {
  const net::HttpCall call = anthropic_request(settings, one_step());
  EXPECT_EQ(call.url, "http://127.0.0.1:1/v1/messages");
  EXPECT_THAT(call.headers, Contains(Pair("x-api-key", "s3cret")));
  EXPECT_EQ(call.body, Raw::parse(R"({
    "model": "m", "stream": true, "max_tokens": 100,
    "tools": [{"name": "stock", "description": "Stock",
      "input_schema": {"type": "object", "properties": {}}, "cache_control": {"type": "ephemeral"}}],
    "system": [{"type": "text", "text": "Be brief.", "cache_control": {"type": "ephemeral"}}],
    "messages": [
      {"role": "user", "content": [
        {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AAAA"}},
        {"type": "text", "text": "Look", "cache_control": {"type": "ephemeral"}}]},
      {"role": "assistant", "content": [{"type": "text", "text": "Yes"},
        {"type": "tool_use", "id": "a", "name": "stock", "input": {"n": 9007199254740993}}]},
      {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a", "content": "ok",
        "is_error": false, "cache_control": {"type": "ephemeral"}}]}]})")
                           .text());
}

TEST(Request, HasNoHeaderForAKeyThatIsNotSet) {
  Settings keyless = settings;
  keyless.api_key.clear();
  EXPECT_FALSE(net::find_header(openai_request(keyless, one_step(), {}).headers, "Authorization"));
  EXPECT_FALSE(net::find_header(anthropic_request(keyless, one_step()).headers, "x-api-key"));
}

TEST(Request, B54KeptFieldsGoBackWhereTheyStood) {
  Prompt prompt = one_step();
  Reply& said = prompt.entries[1].said;
  said.kept = Raw::parse(R"({"reasoning_content": "Hm."})");
  said.calls[0].kept = Raw::parse(R"({"extra_content": "g"})");
  EXPECT_THAT(openai_request(settings, prompt, {}).body,
              HasSubstr(R"(},"extra_content":"g"}],"reasoning_content":"Hm."})"));
  said.kept = Raw::parse(R"({"thinking": [{"signature": "s"}]})");
  said.calls[0].kept = Raw::parse(R"({"thinking": [{"data": "d"}]})");
  EXPECT_THAT(
      anthropic_request(settings, prompt).body,
      HasSubstr(
          R"([{"signature":"s"},{"type":"text","text":"Yes"},{"data":"d"},{"type":"tool_use")"));
}

TEST(Request, AnthropicGetsToolsForAHistoryWithCallsButMayNotUseThem) {
  Prompt prompt = one_step();
  prompt.tools.clear();
  const Raw body = Raw::parse(anthropic_request(settings, prompt).body);
  EXPECT_EQ(body["tools"].elements().at(0)["name"].text(), R"("stock")");
  EXPECT_EQ(body["tool_choice"].text(), R"({"type":"none"})");
}

TEST(Request, AParameterNameThatAnthropicRefusesMovesToTheDescription) {
  Prompt prompt = one_step();
  prompt.tools[0].input_schema = Raw::parse(R"({"properties": {"a": {}, "공장": {}}})");
  const Raw tool = Raw::parse(anthropic_request(settings, prompt).body)["tools"].elements().at(0);
  EXPECT_EQ(tool["input_schema"].text(), R"({"properties":{"a":{}},"additionalProperties":true})");
  EXPECT_THAT(tool["description"].value().string(), HasSubstr(R"({"공장":{}})"));
}

TEST(Request, AddsToABaseUrlOnlyWhatItLacks) {
  for (const char* base : {"http://h", "http://h/", "http://h/v1/", "http://h/v1/messages"}) {
    EXPECT_EQ(endpoint_url(base, "/v1/messages"), "http://h/v1/messages");
  }
  EXPECT_EQ(endpoint_url("http://h/x/?v=1", "/chat/completions"),
            "http://h/x/chat/completions?v=1");
}

TEST(Request, AdaptsToARefusedParameterOnce) {
  Dialect dialect;
  for (const char* words : {"Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.",
                            "Unrecognized request argument supplied: stream_options"}) {
    const Fault refusal = Fault::of_response(400, {{"Content-Type", "text/plain"}}, words);
    EXPECT_TRUE(adapt(dialect, refusal));
    EXPECT_FALSE(adapt(dialect, refusal));
  }
  EXPECT_THAT(openai_request(settings, one_step(), dialect).body,
              HasSubstr(R"("stream":true,"max_completion_tokens":100,"tools")"));
}

TEST(History, JoinsNeighboursDropsEmptyRepliesAndEndsWithTheUser) {
  std::vector<std::string> said;
  for (const Entry& entry :
       sendable({user("a"), reply(" \n"), user("b"), reply("c"), reply("d")}, false)) {
    said.push_back((entry.from_model ? "model: " : "user: ") + entry.said.text);
  }
  EXPECT_THAT(said, ElementsAre("user: a\n\nb", "model: c\n\nd", "user: Go on."));
}

TEST(History, B52CallsGetLegalIdsNamesAndArguments) {
  const std::vector<ToolCall> written = {{"a", "f", ""},
                                         {"a", "no such.tool", "{broken"},
                                         {"", "", "[1]"},
                                         {"functions.f:0", "f", "{}"},
                                         {std::string(41, 'x'), "f", "{}"}};
  const std::vector<Entry> sent = sendable({user("a"), reply("", written)}, false);
  std::vector<std::string> calls;
  for (const ToolCall& call : sent.at(1).said.calls) {
    calls.push_back(fmt::format("{} {} {}", call.id, call.name, call.arguments));
  }
  EXPECT_THAT(calls, ElementsAre("a f {}", "call00001 no_such_tool {}", "call00002 _ {}",
                                 "call00003 f {}", "call00004 f {}"));
}

TEST(History, AnImageThatWouldBeRefusedBecomesANote) {
  const auto is_left_out = [](Image image, bool takes_images) {
    const Entry sent = sendable({user("", {std::move(image)})}, takes_images).at(0);
    return sent.images.empty() && sent.said.text.starts_with("[An image was left out");
  };
  EXPECT_FALSE(is_left_out({"image/png", "AAAA"}, true));
  EXPECT_TRUE(is_left_out({"image/png", "AAAA"}, false));
  EXPECT_TRUE(is_left_out({"image/svg+xml", "AAAA"}, true));
  EXPECT_TRUE(is_left_out({"image/png", std::string(6 << 20, 'A')}, true));
}

}  // namespace
}  // namespace vitrine::model
