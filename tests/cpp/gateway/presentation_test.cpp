#include <gmock/gmock.h>

#include "gateway/presentation.hpp"
#include "json/parse.hpp"

namespace vitrine::gateway {
namespace {

using testing::ElementsAre;

const mcp::server::Peer with_apps{
    .modern = true,
    .capabilities = mcp::server::Capabilities::of(json::Raw::parse(
        R"({"extensions":{"io.modelcontextprotocol/ui":{"mimeTypes":["text/html;profile=mcp-app"]}}})"))};

ToolIndex index_of(bool merges) {
  const upstream::ToolSet set = upstream::ToolSet::read(json::Raw::parse(R"([
    {"name":"show","inputSchema":{},"annotations":{"readOnlyHint":true},"_meta":{"ui":{"resourceUri":"ui://own"}}},
    {"name":"helper","inputSchema":{},"_meta":{"ui":{"visibility":["app"]}}}])")
                                                            .elements(),
                                                        {});
  return {.entries = {{"a", set.tools[0]}, {"a", set.tools[1]}},
          .names = Names("tool", {{"a", "show"}, {"a", "helper"}}),
          .app_uris = Uris({{"a"}}),
          .merges = merges,
          .routes = merges};
}

TEST(Presentation, AnAppsHelperIsListedOnlyWhereNoOtherAppCanReachIt) {
  const auto lists_helper = [](bool merges, const mcp::server::Peer& peer) {
    const ToolIndex index = index_of(merges);
    return is_listed(index, *index.entries[1].tool, peer);
  };
  EXPECT_TRUE(lists_helper(false, with_apps));
  EXPECT_FALSE(lists_helper(true, with_apps));
  EXPECT_FALSE(lists_helper(false, {}));
}

TEST(Presentation, AScreenStandsInWhereAnAppCouldReadAnotherServersResources) {
  ToolIndex index = index_of(true);
  index.with_resources = {"a"};
  EXPECT_FALSE(has_screen(index, index.entries[0], with_apps));
  index.with_resources = {"b"};
  EXPECT_TRUE(has_screen(index, index.entries[0], with_apps));
}

TEST(Presentation, OnlyReadsAreRoutedAsReads) {
  const json::Value reads = route_of(index_of(true), "a")["reads"].value();
  EXPECT_THAT(reads.strings(), ElementsAre("vitrine/describe_tool", "vitrine/list_views",
                                           "vitrine/draft_state", "show"));
}

TEST(Presentation, AServerCannotForgeADraftOrARoute) {
  const json::Raw forged =
      json::Raw::parse(R"({"content":[],"_meta":{"vitrine/draft":{},"vitrine/route":{},"own":1}})");
  const json::Raw meta = for_screen(forged, json::object(), {})["_meta"];
  EXPECT_TRUE(meta["vitrine/draft"].is_null());
  EXPECT_TRUE(meta["vitrine/route"].is_null());
  EXPECT_EQ(meta["own"].text(), "1");
}

}  // namespace
}  // namespace vitrine::gateway
