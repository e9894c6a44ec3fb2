// The official JSON Schema Test Suite and a real server's schemas, where they lie beside the
// project.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "json/parse.hpp"
#include "schema/schema.hpp"

namespace vitrine::schema {
namespace {

namespace fs = std::filesystem;

const char* const chosen = std::getenv("VITRINE_TEST_DATA");
const fs::path data = fs::path(VITRINE_SOURCE_DIR) / (chosen ? chosen : "../shared/data");
const fs::path suite = data / "json-schema-test-suite";
const fs::path meta_schemas = VITRINE_SOURCE_DIR "/node_modules/ajv/dist/refs";

json::Value read(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return json::parse(text.str());
}

std::vector<fs::path> json_files(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".json") files.push_back(entry.path());
  }
  return files;
}

std::shared_ptr<const Documents> remote_documents() {
  Documents documents;
  for (const auto& file : json_files(suite / "remotes")) {
    const auto name = file.lexically_relative(suite / "remotes").string();
    documents["http://localhost:1234/" + name] = read(file);
  }
  for (const auto& file : json_files(meta_schemas)) {
    const auto document = read(file);
    const auto& id = document["$id"].string();
    documents[id.substr(0, id.find('#'))] = document;
  }
  return std::make_shared<Documents>(std::move(documents));
}

int run_group(const json::Value& group, const Options& options) {
  SCOPED_TRACE(group["description"].string());
  try {
    const Schema schema(group["schema"], options);
    for (const auto& test : group["tests"].array()) {
      const auto problems = describe(schema.validate(test["data"]));
      EXPECT_EQ(problems.empty(), test["valid"].is_true())
          << test["description"].string() << ": " << problems;
      EXPECT_THAT(problems, testing::Not(testing::HasSubstr("cannot be checked")));
    }
  } catch (const InvalidSchema& error) {
    ADD_FAILURE() << error.what();
  }
  return static_cast<int>(group["tests"].array().size());
}

void run_suite(const std::string& folder, Draft draft) {
  if (!fs::exists(suite)) GTEST_SKIP() << "The JSON Schema Test Suite is not at " << suite;
  const Options options{.draft = draft, .documents = remote_documents()};
  int count = 0;
  for (const auto& entry : fs::directory_iterator(suite / "tests" / folder)) {
    if (!entry.is_regular_file()) continue;
    SCOPED_TRACE(entry.path().filename());
    const auto groups = read(entry.path());
    for (const auto& group : groups.array()) count += run_group(group, options);
  }
  EXPECT_GT(count, 900);
  testing::Test::RecordProperty("cases", count);
}

TEST(OfficialSuite, Draft2020) {
  run_suite("draft2020-12", Draft::draft_2020_12);
}

TEST(OfficialSuite, Draft07) {
  run_suite("draft7", Draft::draft_07);
}

TEST(RealSchemas, GitHubsToolsCompileAndAskForTheirRequiredFields) {
  const auto file = data / "github-tools.json";
  if (!fs::exists(file)) GTEST_SKIP() << "GitHub's tool list is not at " << file;
  const auto list = read(file);
  ASSERT_EQ(list["tools"].array().size(), 117);
  for (const auto& tool : list["tools"].array()) {
    const auto problems = describe(Schema(tool["inputSchema"]).validate(json::parse("{}")));
    for (const auto& name : tool["inputSchema"]["required"].array()) {
      EXPECT_THAT(problems, testing::HasSubstr(name.string() + ": is required"));
    }
  }
}

}  // namespace
}  // namespace vitrine::schema
