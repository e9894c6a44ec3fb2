#include "author/watch/source_tree.hpp"

#include <deque>
#include <fstream>
#include <set>
#include <sstream>

#include "base/crypto.hpp"

namespace vitrine::author {
namespace {

namespace fs = std::filesystem;

// Data is left out, since servers write it. So is C++, which counts once it is built.
bool is_source(const fs::path& file) {
  static const std::set<fs::path> extensions = {
      ".cjs", ".cs",  ".cts", ".go", ".jar", ".java", ".js", ".jsx", ".kt",     ".mjs",
      ".mts", ".php", ".py",  ".rb", ".rs",  ".sh",   ".ts", ".tsx", ".svelte", ".vue"};
  return extensions.contains(file.extension()) || is_only_for_looks(file);
}

bool is_passed_over(const fs::path& entry) {
  static const std::set<fs::path> names = {"node_modules", "__pycache__", "site-packages",
                                           "CMakeFiles",   "target",      "vendor"};
  return entry.filename().native().starts_with('.') || names.contains(entry.filename());
}

}  // namespace

bool is_only_for_looks(const fs::path& file) {
  return file.extension() == ".html" || file.extension() == ".htm" || file.extension() == ".css";
}

SourceTree::SourceTree(const net::Command& command) {
  const fs::path here = fs::current_path() / command.directory;
  folders_.push_back(here.lexically_normal());
  const auto add = [&](const std::string& word) {
    const fs::path file = (here / word).lexically_normal();
    files_.push_back(file);
    if (is_source(file)) folders_.push_back(file.parent_path() / "");
  };
  if (command.program.find('/') != std::string::npos) add(command.program);
  for (const std::string& argument : command.arguments) {
    if (is_source(argument)) add(argument);
  }
  reported_ = seen_ = scan();
}

SourceTree::Stamps SourceTree::scan() {
  // Files come and go while this looks, and one that is gone is just not there.
  std::error_code failure;
  Stamps stamps;
  const auto note = [&](const fs::path& file) {
    const Stamp stamp{fs::last_write_time(file, failure), fs::file_size(file, failure)};
    if (!failure) stamps.emplace(file, stamp);
  };
  std::ranges::for_each(files_, note);

  std::deque<fs::path> due(folders_.begin(), folders_.end());
  std::set<fs::path> visited;
  std::size_t entries = 0;
  for (; !due.empty() && entries < max_entries; due.pop_front()) {
    if (!visited.insert(due.front()).second) continue;
    for (fs::directory_iterator entry(due.front(), failure); entry != end(entry);
         entry.increment(failure), ++entries) {
      if (is_passed_over(*entry)) continue;
      if (!entry->is_symlink(failure) && entry->is_directory(failure)) {
        due.push_back(entry->path() / "");
      } else if (is_source(*entry)) {
        note(*entry);
      }
    }
  }
  is_cut_off_ = !due.empty();
  return stamps;
}

bool SourceTree::has_new_content(const fs::path& file) {
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  const std::string hash = base::sha256_hex(content.view());
  return std::exchange(hashes_[file], hash) != hash;
}

std::vector<fs::path> SourceTree::changes() {
  const Stamps earlier = std::exchange(seen_, scan());
  if (seen_ != earlier || seen_ == reported_) return {};

  Stamps differing;
  std::ranges::set_symmetric_difference(seen_, reported_,
                                        std::inserter(differing, differing.end()));
  reported_ = seen_;
  std::vector<fs::path> changed;
  for (const auto& [file, stamp] : differing) {
    if (has_new_content(file)) changed.push_back(file);
  }
  return changed;
}

}  // namespace vitrine::author
