#pragma once

#include <filesystem>
#include <string_view>

namespace vitrine::fuzz {

// An empty temporary folder. While it lives, the config's reader and the bundler find no file
// outside it, whatever path an input names. There is one at a time.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  // Returns the file's path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;
  bool holds(const std::filesystem::path& file) const;

  const std::filesystem::path path;
};

}  // namespace vitrine::fuzz
