#include "store/backup.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "base/crypto.hpp"
#include "base/defer.hpp"
#include "store/migrations.hpp"

namespace vitrine::store {
namespace {

namespace fs = std::filesystem;

// Opens it with those flags, and waits until it is on disk. Throws std::system_error.
void settle(const fs::path& path, int flags) {
  const int descriptor = open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0) throw std::system_error(errno, std::generic_category());
  const base::Defer closing([&] { close(descriptor); });
  if (fsync(descriptor) != 0) throw std::system_error(errno, std::generic_category());
}

}  // namespace

void back_up(Sql& sqlite, const fs::path& file) {
  constexpr int anew = O_CREAT | O_EXCL | O_WRONLY;
  format_of(sqlite);
  const fs::path folder = fs::absolute(file).parent_path();
  const fs::path partial = folder / fmt::format("vitrine-{}.partial", base::random_id());
  const base::Defer clean_up([&] {
    unlink(partial.c_str());
    unlink((partial.string() + "-journal").c_str());
  });
  try {
    if (fs::exists(file)) throw std::system_error(std::make_error_code(std::errc::file_exists));
    settle(partial, anew);
    sqlite.run("VACUUM INTO ?", {partial.string()});
    settle(partial, O_RDONLY);
    // Taking the name first makes sure that the rename replaces nobody else's file.
    settle(file, anew);
    fs::rename(partial, file);
    settle(folder, O_RDONLY);
  } catch (const std::system_error& error) {
    throw StoreError(fmt::format("Cannot write {}: {}", file.string(), error.code().message()));
  } catch (const StoreError& error) {
    throw StoreError(fmt::format("Cannot write {} from {}", file.string(), error.what()));
  }
}

}  // namespace vitrine::store
