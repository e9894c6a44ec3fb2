#include "folder.hpp"

#include <cerrno>
#include <cstdio>
#include <fstream>

#include "base/crypto.hpp"

namespace fs = std::filesystem;

namespace vitrine::fuzz {
namespace {

thread_local const Folder* current = nullptr;

bool is_hidden(const fs::path& file) {
  return current != nullptr && !current->holds(file);
}

}  // namespace

Folder::Folder()
    : path(fs::canonical(fs::temp_directory_path()) / ("vitrine-" + base::random_id())) {
  fs::create_directory(path);
  current = this;
}

Folder::~Folder() {
  current = nullptr;
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

fs::path Folder::write(std::string_view name, std::string_view bytes) const {
  std::ofstream(path / name, std::ios::binary) << bytes;
  return path / name;
}

bool Folder::holds(const fs::path& file) const {
  // The system reads a path only up to a NUL.
  const fs::path seen = file.c_str();
  return seen.lexically_normal().native().starts_with(path.native() + '/');
}

// The linker's --wrap sends the calls here. The bundler asks for a file's size before it opens it.
std::FILE* real_fopen(const char* file, const char* mode) asm("__real_fopen");
std::FILE* confined_fopen(const char* file, const char* mode) asm("__wrap_fopen");
std::uintmax_t real_file_size(const fs::path& file, std::error_code& error) asm(
    "__real__ZNSt10filesystem9file_sizeERKNS_7__cxx114pathERSt10error_code");
std::uintmax_t confined_file_size(const fs::path& file, std::error_code& error) asm(
    "__wrap__ZNSt10filesystem9file_sizeERKNS_7__cxx114pathERSt10error_code");

std::FILE* confined_fopen(const char* file, const char* mode) {
  // libFuzzer writes an input that fails while the folder still lives.
  if (*mode != 'r' || !is_hidden(file)) return real_fopen(file, mode);
  errno = ENOENT;
  return nullptr;
}

std::uintmax_t confined_file_size(const fs::path& file, std::error_code& error) {
  if (!is_hidden(file)) return real_file_size(file, error);
  error = std::make_error_code(std::errc::no_such_file_or_directory);
  return static_cast<std::uintmax_t>(-1);
}

}  // namespace vitrine::fuzz
