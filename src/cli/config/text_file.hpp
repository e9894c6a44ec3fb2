#pragma once

#include <filesystem>
#include <string>

namespace vitrine::cli {

// Throws std::system_error, also for a file of more than 16 MB.
std::string read_text_file(const std::filesystem::path& file);

}  // namespace vitrine::cli
