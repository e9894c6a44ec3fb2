#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "author/findings.hpp"
#include "author/page/links.hpp"

namespace vitrine::author {

struct SourceFile {
  Place start() const { return {path.string()}; }
  std::filesystem::path folder() const { return path.parent_path(); }

  std::filesystem::path path;
  std::string text;
};

// A link as it stands in a file.
struct Reference {
  std::string_view url;
  Place place;
  std::filesystem::path folder;  // That a relative address starts from.
};

// Reads the files of one page. Where it gives nothing, it has added a finding that says why.
// It throws std::runtime_error when they come to more than a host takes.
class Sources {
 public:
  // An address that starts with `/` starts at `root`.
  explicit Sources(std::filesystem::path root) : root_(std::move(root)) {}

  // Without its byte order mark.
  std::optional<SourceFile> text(const std::filesystem::path& file, const std::string& place);
  std::optional<SourceFile> text(const Reference& reference, Use use);
  std::optional<std::string> data_url(const Reference& reference);

  // Reports a link that stays as it is.
  void leave(const Reference& reference, Use use);

  Findings findings;
  std::set<std::filesystem::path> files;

 private:
  std::optional<std::filesystem::path> locate(const Reference& reference, Use use);
  std::optional<std::string> read(const std::filesystem::path& file, const std::string& place);

  std::filesystem::path root_;
  std::size_t bytes_ = 0;
};

// Throws std::runtime_error if a host would refuse an app of that size.
void require_fit(std::size_t bytes, const std::filesystem::path& with);

}  // namespace vitrine::author
