#include "author/watch/source_tree.hpp"

#include <gmock/gmock.h>

#include <fstream>

#include "temporary_folder.hpp"

namespace vitrine::author {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::IsEmpty;

class SourceTreeTest : public testing::Test {
 protected:
  // Each write gets a time of its own, however coarse the file system's clock is.
  void write(const fs::path& name, std::string_view text) {
    const fs::path file = folder.path / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file) << text;
    fs::last_write_time(file, time += std::chrono::seconds(1));
  }

  std::vector<std::string> settled(SourceTree& tree) const {
    EXPECT_THAT(tree.changes(), IsEmpty());
    std::vector<std::string> names;
    for (const fs::path& file : tree.changes())
      names.push_back(file.lexically_relative(folder.path));
    return names;
  }

  TemporaryFolder folder;
  fs::file_time_type time = fs::file_time_type::clock::now();
};

TEST_F(SourceTreeTest, FollowsTheProgramAndSourcesButNotDataOrPackages) {
  for (const char* name : {"run/build/server", "run/old.py", "lib/main.js"}) write(name, "1");
  SourceTree tree({.program = "build/server",
                   .arguments = {"../lib/main.js", "data.json"},
                   .directory = folder.path / "run"});
  for (const char* name : {"run/build/server", "run/apps/new.html", "lib/util.js", "run/data.json",
                           "run/node_modules/a/index.js", "run/.#old.py", "other/a.js"}) {
    write(name, "2");
  }
  fs::remove(folder.path / "run/old.py");
  EXPECT_THAT(settled(tree),
              ElementsAre("lib/util.js", "run/apps/new.html", "run/build/server", "run/old.py"));
  EXPECT_THAT(settled(tree), IsEmpty());
}

TEST_F(SourceTreeTest, WaitsForAWriteToEndAndRestsWhenTheSameIsWrittenAgain) {
  SourceTree tree({.program = "node", .directory = folder.path});
  write("dist/app.html", "half");
  EXPECT_THAT(tree.changes(), IsEmpty());
  write("dist/app.html", "whole");
  EXPECT_THAT(settled(tree), ElementsAre("dist/app.html"));
  write("dist/app.html", "whole");
  EXPECT_THAT(settled(tree), IsEmpty());
}

}  // namespace
}  // namespace vitrine::author
