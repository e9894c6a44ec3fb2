#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "net/child_process.hpp"

namespace vitrine::author {

// The files that a server under development is made of: its program, and the source files below
// the current folder and its script's. It reads the disk, so it is not for the event loop.
class SourceTree {
 public:
  // Of files and folders, the nearest first.
  static constexpr std::size_t max_entries = 20'000;

  explicit SourceTree(const net::Command& command);

  // The files that are new, gone or different since the last answer that named any. While some
  // are still being written, as in a build, it names none.
  std::vector<std::filesystem::path> changes();

  std::size_t size() const { return reported_.size(); }
  bool is_cut_off() const { return is_cut_off_; }

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  using Stamps = std::map<std::filesystem::path, Stamp>;

  Stamps scan();
  bool has_new_content(const std::filesystem::path& file);

  std::vector<std::filesystem::path> files_;
  std::vector<std::filesystem::path> folders_;
  bool is_cut_off_ = false;
  Stamps reported_;
  Stamps seen_;
  // Of files that have changed before. A server that builds its app at each start then rests.
  std::map<std::filesystem::path, std::string> hashes_;
};

// Whether a change to it cannot change what a tool answers.
bool is_only_for_looks(const std::filesystem::path& file);

}  // namespace vitrine::author
