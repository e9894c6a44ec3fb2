#include "mcp/client/param_headers.hpp"

#include <gmock/gmock.h>

#include "json/parse.hpp"

namespace vitrine::mcp {
namespace {

using testing::ElementsAre;
using testing::Pair;

ParamHeaders with_properties(std::string_view properties) {
  return ParamHeaders(json::parse(fmt::format(R"({{"properties":{{{}}}}})", properties)));
}

TEST(ParamHeaders, MirrorsMarkedArgumentsSafely) {
  const ParamHeaders headers = with_properties(R"(
    "s":{"type":"string","x-mcp-header":"S"}, "none":{"type":"string","x-mcp-header":"None"},
    "o":{"properties":{"n":{"type":"integer","x-mcp-header":"N"}}},
    "b":{"type":"boolean","x-mcp-header":"B"}, "x-mcp-header":{"default":{"x-mcp-header":1}})");
  EXPECT_THAT(
      headers.for_arguments(json::parse(R"({"s":"a\nb","none":null,"o":{"n":42.0},"b":false})")),
      ElementsAre(Pair("Mcp-Param-S", "=?base64?YQpi?="), Pair("Mcp-Param-N", "42"),
                  Pair("Mcp-Param-B", "false")));
}

TEST(ParamHeaders, RefusesMarksThatBreakTheRules) {
  for (const char* properties : {
           R"("a":{"type":"string","x-mcp-header":""})",
           R"("a":{"type":"string","x-mcp-header":"A: b"})",
           R"("a":{"type":"number","x-mcp-header":"A"})",
           R"("a":{"items":{"type":"string","x-mcp-header":"A"}})",
           R"("a":{"anyOf":[{"type":"string","x-mcp-header":"A"}]})",
           R"("a":{"type":"string","x-mcp-header":"A"},"b":{"type":"string","x-mcp-header":"a"})",
       }) {
    EXPECT_THROW(with_properties(properties), std::invalid_argument) << properties;
  }
}

}  // namespace
}  // namespace vitrine::mcp
