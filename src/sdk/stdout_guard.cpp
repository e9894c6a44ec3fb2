#include "sdk/stdout_guard.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <mutex>

namespace vitrine::sdk {
namespace {

std::atomic<int> real_stdout = -1;

struct Guard {
  Guard() {
    real_stdout = ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (real_stdout >= 0) ::dup2(STDERR_FILENO, STDOUT_FILENO);
  }
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;
  ~Guard() { release_stdout(); }
};

}  // namespace

std::shared_ptr<void> guard_stdout() {
  static std::mutex mutex;
  static std::weak_ptr<Guard> shared;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<Guard> guard = shared.lock();
  if (!guard) shared = guard = std::make_shared<Guard>();
  return guard;
}

void release_stdout() {
  const int real = real_stdout.exchange(-1);
  if (real < 0) return;
  ::dup2(real, STDOUT_FILENO);
  ::close(real);
}

}  // namespace vitrine::sdk
