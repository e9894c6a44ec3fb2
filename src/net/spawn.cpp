#include "net/spawn.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "base/defer.hpp"
#include "base/text.hpp"

namespace vitrine::net {
namespace {

namespace fs = std::filesystem;

bool is_program(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

// posix_spawnp would search this process's PATH, where the config may give the child another.
fs::path find_program(const Command& command, const Environment& environment) {
  std::error_code ignored;
  const fs::path directory = fs::current_path() / command.directory;
  if (!fs::is_directory(directory, ignored)) {
    throw NoSuchProgram("The folder " + command.directory + " does not exist.");
  }
  if (command.program.find('/') != std::string::npos) {
    fs::path path = directory / command.program;
    if (is_program(path)) return path;
    throw NoSuchProgram("The program " + command.program +
                        (fs::exists(path, ignored) ? " is not executable." : " does not exist."));
  }
  if (const auto search = environment.find("PATH"); search != environment.end()) {
    for (const std::string_view folder : base::split(search->second, ':')) {
      fs::path path = directory / folder / command.program;
      if (is_program(path)) return path;
    }
  }
  throw NoSuchProgram("The program " + command.program + " was not found on PATH.");
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

Environment current_environment() {
  Environment environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const auto equals = text.find('=');
    if (equals != std::string_view::npos) {
      environment.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
  }
  return environment;
}

Environment inheritable(const Environment& parent) {
  constexpr auto names = std::to_array<std::string_view>(
      {"HOME", "LANG", "LANGUAGE", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "TZ", "USER",
       "SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE"});
  Environment kept = parent;
  std::erase_if(kept, [&](const auto& variable) {
    return !variable.first.starts_with("LC_") &&
           std::ranges::find(names, variable.first) == names.end();
  });
  return kept;
}

pid_t spawn(const Command& command, const std::array<int, 3>& streams, pid_t group) {
  Environment environment = command.environment;
  environment.merge(inheritable(current_environment()));
  const fs::path program = find_program(command, environment);

  std::vector<std::string> arguments = command.arguments;
  arguments.insert(arguments.begin(), command.program);
  std::vector<std::string> variables;
  for (const auto& [name, value] : environment)
    variables.push_back(fmt::format("{}={}", name, value));

  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_init(&attributes);
  const base::Defer release([&] {
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
  });

  for (int target = 0; const int source : streams) {
    if (source < 0) {
      posix_spawn_file_actions_addopen(&actions, target++, "/dev/null", O_RDWR, 0);
    } else {
      posix_spawn_file_actions_adddup2(&actions, source, target++);
    }
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  if (!command.directory.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, command.directory.c_str());
  }

  // An ignored signal, such as our SIGPIPE, would stay ignored in the child.
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

  pid_t pid = 0;
  const int error =
      posix_spawn(&pid, program.c_str(), &actions, &attributes, null_terminated(arguments).data(),
                  null_terminated(variables).data());
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "Cannot start " + command.program);
  }
  return pid;
}

}  // namespace vitrine::net
