#pragma once

#include <filesystem>

#include "base/crypto.hpp"

namespace vitrine {

// An empty folder that goes with this object.
class TemporaryFolder {
 public:
  TemporaryFolder() { std::filesystem::create_directory(path); }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("vitrine-" + base::random_id());
};

}  // namespace vitrine
