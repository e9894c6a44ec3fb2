#include "net/child_process.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <cstring>

#include "async/event.hpp"
#include "async/operation.hpp"
#include "net/spawn.hpp"
#include "platform/platform.hpp"

namespace vitrine::net {
namespace {

using namespace std::chrono_literals;

// Leads the child's process group and holds a pipe from us. The pipe closes however we die, and
// the guard then ends the group. PR_SET_PDEATHSIG would miss what `npx` or a script starts.
Command guard_command() {
  return {.program = "/bin/sh",
          .arguments = {"-c", "trap '' TERM; read _; kill -TERM 0; sleep 1; kill -KILL 0"}};
}

// A pipe whose far end is for a child, and is closed here once the child has it.
class PipeToChild {
 public:
  enum class Child { reads, writes };

  PipeToChild(async::Loop& loop, Child role) : PipeToChild(loop, open(role)) {}
  PipeToChild(const PipeToChild&) = delete;
  PipeToChild& operator=(const PipeToChild&) = delete;
  ~PipeToChild() { close(far); }

  Pipe near;
  int far;

 private:
  PipeToChild(async::Loop& loop, std::array<int, 2> ends) : near(loop, ends[0]), far(ends[1]) {}

  static std::array<int, 2> open(Child role) {
    std::array<int, 2> ends = platform::open_pipe();
    if (role == Child::reads) std::swap(ends[0], ends[1]);
    return ends;
  }
};

Task<std::string> reap(async::Loop& loop, pid_t pid) {
  boost::asio::signal_set changed(loop.context(), SIGCHLD);
  int status = 0;
  while (waitpid(pid, &status, WNOHANG) == 0)
    co_await async::operation([&](auto then) { changed.async_wait(then); });
  if (WIFSIGNALED(status)) {
    co_return fmt::format("was ended by signal {} ({})", WTERMSIG(status),
                          strsignal(WTERMSIG(status)));
  }
  co_return fmt::format("exited with status {}", WEXITSTATUS(status));
}

// The guard is reaped only after the group is killed, so the group's id is never anyone else's.
class ProcessGroup {
 public:
  ProcessGroup(async::Loop& loop, const PipeToChild& lifeline)
      : loop_(loop),
        lifeline_(lifeline.near),
        id_(spawn(guard_command(), {lifeline.far, -1, -1}, 0)) {}
  ProcessGroup(const ProcessGroup&) = delete;
  ProcessGroup& operator=(const ProcessGroup&) = delete;
  // NOLINTNEXTLINE(bugprone-exception-escape): only running out of memory can throw.
  ~ProcessGroup() {
    signal(SIGKILL);
    loop_.spawn(forget(loop_, id_));
  }

  pid_t id() const { return id_; }
  void signal(int number) const { kill(-id_, number); }

 private:
  static Task<> forget(async::Loop& loop, pid_t guard) { co_await reap(loop, guard); }

  async::Loop& loop_;
  Pipe lifeline_;
  pid_t id_;
};

struct Ending {
  static Task<> watch(async::Loop& loop, pid_t pid, std::shared_ptr<Ending> ending) {
    ending->how = co_await reap(loop, pid);
    ending->happened.set();
  }

  static Task<std::string> wait(std::shared_ptr<Ending> ending) {
    co_await ending->happened.wait();
    co_return ending->how;
  }

  async::Event happened;
  std::string how;
};

}  // namespace

struct ChildProcess::State {
  std::unique_ptr<ProcessGroup> group;
  Pipe input;
  Pipe output;
  Pipe errors;
  std::shared_ptr<Ending> ending;
};

ChildProcess::ChildProcess(async::Loop& loop, const Command& command) {
  using enum PipeToChild::Child;
  const PipeToChild input(loop, reads);
  const PipeToChild output(loop, writes);
  const PipeToChild errors(loop, writes);
  state_ = std::make_unique<State>(std::make_unique<ProcessGroup>(loop, PipeToChild(loop, reads)),
                                   input.near, output.near, errors.near,
                                   std::make_shared<Ending>(async::Event(loop)));
  const pid_t pid = spawn(command, {input.far, output.far, errors.far}, state_->group->id());
  loop.spawn(Ending::watch(loop, pid, state_->ending));
}

ChildProcess::~ChildProcess() = default;

const Pipe& ChildProcess::input() const {
  return state_->input;
}

const Pipe& ChildProcess::output() const {
  return state_->output;
}

const Pipe& ChildProcess::errors() const {
  return state_->errors;
}

Task<std::string> ChildProcess::wait() const {
  return Ending::wait(state_->ending);
}

Task<> ChildProcess::stop() const {
  const async::Event& ended = state_->ending->happened;
  state_->input.close();
  if (!co_await ended.wait_for(500ms)) {
    state_->group->signal(SIGTERM);
    co_await ended.wait_for(2s);
  }
  state_->group->signal(SIGKILL);
}

}  // namespace vitrine::net
