#include "sdk/tool.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace vitrine::sdk {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

enum class Size { small = 3, large = 7, unnamed };

void describe(Choices<Size>& choices) {
  choices.add("small", Size::small);
  choices.add("large", Size::large);
}

struct Line {
  std::string code;
  int quantity = 1;
};

void describe(vitrine::Fields<Line>& fields) {
  fields.add("code", &Line::code,
             {.title = "Code", .description = "Digits", .pattern = "^[0-9]+$"});
  fields.add("quantity", &Line::quantity, {.required = false, .minimum = 1, .maximum = 99});
}

struct Everything {
  std::optional<std::string> text;
  std::optional<bool> flag;
  std::optional<std::int8_t> tiny;
  std::optional<std::int64_t> wide;
  std::optional<std::uint64_t> count;
  std::optional<double> real;
  std::optional<Decimal> price;
  std::optional<std::chrono::year_month_day> day;
  std::optional<Size> size;
  std::optional<std::vector<Line>> lines;
  std::optional<std::vector<std::vector<std::string>>> grid;
  std::optional<std::map<std::string, int>> scores;
  std::optional<std::chrono::sys_seconds> time;
  std::optional<Json> any;
};

void describe(vitrine::Fields<Everything>& fields) {
  fields.add("text", &Everything::text);
  fields.add("flag", &Everything::flag);
  fields.add("tiny", &Everything::tiny);
  fields.add("wide", &Everything::wide);
  fields.add("count", &Everything::count);
  fields.add("real", &Everything::real);
  fields.add("price", &Everything::price);
  fields.add("day", &Everything::day);
  fields.add("size", &Everything::size);
  fields.add("lines", &Everything::lines, {.min_items = 1});
  fields.add("grid", &Everything::grid, {.max_length = 2, .max_items = 2});
  fields.add("scores", &Everything::scores, {.maximum = 9});
  fields.add("time", &Everything::time);
  fields.add("any", &Everything::any);
}

class Unwatched final : public Context {
 public:
  std::stop_token stop_token() const override { return {}; }
  void progress(double, std::optional<double>, std::string_view) override {}
  void log(LogLevel, std::string_view) override {}
  bool shows_apps() const override { return false; }
  bool can_ask() const override { return false; }
  Json client_capabilities() const override { return {}; }
  std::vector<Json> request(const std::vector<InputRequest>&) override { return {}; }
};

template <class Handler>
Tool tool_of(Handler handler, ToolOptions options = {.name = "t"}) {
  return {std::move(options), detail::make_handler(std::function(std::move(handler)))};
}

template <class T>
Tool echo() {
  return tool_of([](const T& in) { return in; });
}

// The structured content, or "error: " and the message.
std::string call(const Tool& tool, std::string_view arguments) {
  Unwatched context;
  const json::Raw result = tool.call(json::Raw::parse(arguments), context);
  std::string text = result["content"].elements().at(0)["text"].value().string();
  if (result["isError"].value().is_true()) return "error: " + text;
  EXPECT_EQ(result["structuredContent"].text(), text);
  return text;
}

TEST(Tool, IsListedWithBothSchemasAndItsHints) {
  const Tool tool =
      tool_of([](const Line& in) { return in; },
              {.name = "a.b-c", .title = "T", .description = "D", .destructive = true});
  EXPECT_EQ(tool.listing().text(), json::Raw::parse(R"({
    "name": "a.b-c", "title": "T", "description": "D",
    "inputSchema": {"type": "object", "properties": {
      "code": {"title": "Code", "description": "Digits", "type": "string", "pattern": "^[0-9]+$"},
      "quantity": {"type": "integer", "minimum": 1, "maximum": 99, "default": 1}
    }, "required": ["code"], "additionalProperties": false},
    "outputSchema": {"type": "object", "properties": {
      "code": {"title": "Code", "description": "Digits", "type": "string"},
      "quantity": {"type": "integer"}
    }, "required": ["code", "quantity"]},
    "annotations": {"readOnlyHint": false, "destructiveHint": true}
  })")
                                       .text());
}

TEST(Tool, GivesEachTypeItsSchema) {
  const json::Raw properties = echo<Everything>().listing()["inputSchema"]["properties"];
  EXPECT_EQ(properties["flag"].text(), R"({"type":"boolean"})");
  EXPECT_EQ(properties["count"].text(), R"({"type":"integer","minimum":0})");
  EXPECT_EQ(properties["price"].text(), R"({"type":"number"})");
  EXPECT_EQ(properties["day"].text(), R"({"type":"string","format":"date"})");
  EXPECT_EQ(properties["size"].text(), R"({"type":"string","enum":["small","large"]})");
  EXPECT_EQ(properties["time"].text(), R"({"type":"string","format":"date-time"})");
  EXPECT_EQ(properties["any"].text(), "{}");
  EXPECT_EQ(properties["scores"].text(),
            R"({"type":"object","additionalProperties":{"type":"integer","maximum":9}})");
  EXPECT_EQ(properties["grid"].text(),
            R"({"type":"array","maxItems":2,"items":)"
            R"({"type":"array","items":{"type":"string","maxLength":2}}})");
}

TEST(Tool, CarriesEveryTypeThereAndBack) {
  const std::string all =
      R"({"text":"울산\u0000\"","flag":false,"tiny":-128,"wide":-9007199254740993,"count":0,)"
      R"("real":0.1,"price":19.90,"day":"2024-02-29","size":"large",)"
      R"("lines":[{"code":"007","quantity":2}],"grid":[["가나"],[]],"scores":{"":1,"b":2},)"
      R"("time":"1969-12-31T23:59:59Z","any":{"z":[1.10,null],"a":123456789012345678901}})";
  EXPECT_EQ(call(echo<Everything>(), R"({"time":"2026-03-01T08:30:05.250+09:00"})"),
            R"({"time":"2026-02-28T23:30:05Z"})");
  EXPECT_EQ(call(echo<Everything>(), R"({"time":"2026-03-01T08:30:05-03:30"})"),
            R"({"time":"2026-03-01T12:00:05Z"})");
  EXPECT_EQ(call(echo<Everything>(), all), all);
  EXPECT_EQ(call(echo<Everything>(), "null"), "{}");
  EXPECT_EQ(call(echo<Line>(), R"({"code":"1"})"), R"({"code":"1","quantity":1})");
  EXPECT_EQ(call(echo<Line>(), R"({"quantity":5.0,"code":"1"})"), R"({"code":"1","quantity":5})");
}

TEST(Tool, NamesTheFieldThatIsWrong) {
  const Tool tool = echo<Everything>();
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"({"txet":"a"})", "txet"},
      {R"({"text":null})", "text"},
      {R"({"tiny":128})", "tiny"},
      {R"({"wide":9223372036854775808})", "wide"},
      {R"({"wide":1.5})", "wide"},
      {R"({"count":-1})", "count"},
      {R"({"real":1e999})", "real"},
      {R"({"price":"19.90"})", "price"},
      {R"({"price":1e30})", "price"},
      {R"({"day":"2023-02-29"})", "day"},
      {R"({"day":"2023-2-1"})", "day"},
      {R"({"time":"2026-03-01T08:30:05"})", "time"},
      {R"({"time":"2026-03-01T24:00:00Z"})", "time"},
      {R"({"time":"2026-03-01"})", "time"},
      {R"({"scores":{"a":10}})", "scores.a"},
      {R"({"size":"medium"})", "size"},
      {R"({"lines":[]})", "lines"},
      {R"({"lines":[{"code":"1"},{}]})", "lines[1].code"},
      {R"({"lines":[{"code":"1","quantity":100}]})", "lines[0].quantity"},
      {R"({"lines":[{"code":"1","extra":1}]})", "lines[0].extra"},
      {R"({"grid":[["abc"]]})", "grid[0][0]"},
  };
  for (const auto& [arguments, field] : cases) {
    EXPECT_THAT(call(tool, arguments), StartsWith("error: Invalid arguments: " + field + ": "));
  }
  EXPECT_THAT(call(tool, R"({"tiny":1,"tiny":2})"), StartsWith("error: Invalid arguments: "));
}

struct Nothing {};

std::string result_with(void (*fill)(Everything&)) {
  return call(tool_of([fill](const Nothing&) {
                Everything out;
                fill(out);
                return out;
              }),
              "{}");
}

TEST(Tool, WritesTheLargestUnsignedAndMendsBadTextB44) {
  EXPECT_EQ(result_with([](Everything& out) { out.count = UINT64_MAX; }),
            R"({"count":18446744073709551615})");
  EXPECT_EQ(result_with([](Everything& out) { out.text = "a\xff\"\n"; }),
            "{\"text\":\"a\uFFFD\\\"\\n\"}");
}

TEST(Tool, ShowsAToolErrorWhetherReturnedOrThrown) {
  EXPECT_EQ(call(tool_of([](const Nothing&) -> Result<Line> { return tool_error("No."); }), "{}"),
            "error: No.");
  EXPECT_EQ(result_with([](Everything&) { throw tool_error("No \xff."); }), "error: No \uFFFD.");
}

TEST(Tool, HidesEveryOtherFailure) {
  const std::string hidden =
      "error: The tool failed with an internal error. The server's log has the cause.";
  EXPECT_EQ(result_with([](Everything&) { throw std::runtime_error("secret"); }), hidden);
  EXPECT_EQ(result_with([](Everything&) { throw 7; }), hidden);
  EXPECT_EQ(result_with([](Everything& out) { out.real = std::nan(""); }), hidden);
  EXPECT_EQ(result_with([](Everything& out) { out.size = Size::unnamed; }), hidden);
  EXPECT_EQ(result_with([](Everything& out) { out.day = std::chrono::year(2023) / 2 / 30; }),
            hidden);
}

TEST(Tool, EnforcesBothSchemasOfRawJson) {
  const Tool tool =
      tool_of([](const Json& in) { return in["out"]; },
              {.name = "t",
               .input_schema = Json::parse(R"({"type": "object", "required": ["out"]})"),
               .output_schema = Json::parse(R"({"type": "object", "required": ["id"]})")});
  EXPECT_EQ(call(tool, R"({"out":{"id":9007199254740993}})"), R"({"id":9007199254740993})");
  EXPECT_THAT(call(tool, "{}"), StartsWith("error: Invalid arguments: out: "));
  EXPECT_THAT(call(tool, R"({"out":{}})"), HasSubstr("internal error"));
}

TEST(Json, ConvertsDescribedTypes) {
  EXPECT_EQ(Json::of(Line{"7", 2}).text(), R"({"code":"7","quantity":2})");
  EXPECT_EQ(Json::parse(R"({"a": {"code": "7"}})")["a"].as<Line>().quantity, 1);
  EXPECT_EQ(Json().as<std::optional<int>>(), std::nullopt);
  EXPECT_THAT([] { Json::of("7").as<int>(); }, ThrowsMessage<ToolError>(HasSubstr("whole number")));
  EXPECT_THROW(Json::parse("{"), std::invalid_argument);
}

struct Tree {
  std::vector<Tree> children;
};

void describe(vitrine::Fields<Tree>& fields) {
  fields.add("children", &Tree::children);
}

struct Twice : Line {};

void describe(Fields<Twice>& fields) {
  fields.add("code", &Line::code);
  fields.add("code", &Line::quantity);
}

struct Misbounded : Line {};

void describe(vitrine::Fields<Misbounded>& fields) {
  fields.add("code", &Misbounded::code, {.maximum = 5});
}

struct BadPattern : Line {};

void describe(vitrine::Fields<BadPattern>& fields) {
  fields.add("code", &BadPattern::code, {.pattern = "("});
}

TEST(Tool, RefusesAMistakenDefinition) {
  const auto fails_with = [](const char* cause) {
    return ThrowsMessage<std::exception>(HasSubstr(cause));
  };
  EXPECT_THAT([] { echo<Tree>(); }, fails_with("children: a struct cannot contain itself"));
  EXPECT_THAT([] { echo<Twice>(); }, fails_with("code: two fields have this name"));
  EXPECT_THAT([] { echo<Misbounded>(); }, fails_with("code: minimum and maximum are for numbers"));
  EXPECT_THAT([] { echo<BadPattern>(); }, fails_with("code: the pattern is not valid"));

  const auto same = [](const Line& in) { return in; };
  EXPECT_THAT([&] { tool_of(same, {.name = "a b"}); }, fails_with("a name is"));
  const ToolOptions both{.name = "a", .read_only = true, .destructive = true};
  EXPECT_THAT([&] { tool_of(same, both); }, fails_with("both read-only and destructive"));
}

}  // namespace
}  // namespace vitrine::sdk
