#pragma once

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <system_error>

#include "json/raw.hpp"
#include "vitrine/server.hpp"

namespace vitrine {

// A main() function in a process of its own, as a host would run it.
class ServerProcess {
 public:
  explicit ServerProcess(const std::function<int()>& main) {
    std::array<int, 2> input{};
    std::array<int, 2> output{};
    if (::pipe(input.data()) < 0 || ::pipe(output.data()) < 0) {
      throw std::system_error(errno, std::generic_category());
    }
    std::fflush(nullptr);
    pid_ = ::fork();
    if (pid_ == 0) {
      ::dup2(input[0], STDIN_FILENO);
      ::dup2(output[1], STDOUT_FILENO);
      ::dup2(::fileno(errors_.get()), STDERR_FILENO);
      for (const int end : {input[0], input[1], output[0], output[1]}) ::close(end);
      std::exit(main());
    }
    ::close(input[0]);
    ::close(output[1]);
    input_.reset(::fdopen(input[1], "w"));
    output_.reset(::fdopen(output[0], "r"));
  }

  void send(std::string_view line) {
    fmt::print(input_.get(), "{}\n", line);
    std::fflush(input_.get());
  }

  // `params` is the object's members, without the `_meta`.
  void request(int id, std::string_view method, std::string_view params,
               std::string_view capabilities = "{}") {
    send(fmt::format(R"({{"jsonrpc":"2.0","id":{0},"method":"{1}","params":{{{2}{5}"_meta":{{)"
                     R"("progressToken":{0},"{3}protocolVersion":"2026-07-28",)"
                     R"("{3}clientCapabilities":{4}}}}}}})",
                     id, method, params, "io.modelcontextprotocol/", capabilities,
                     params.empty() ? "" : ","));
  }

  // The result of a request, or its error.
  json::Raw ask(std::string_view method, std::string_view params = "",
                std::string_view capabilities = "{}") {
    request(0, method, params, capabilities);
    const json::Raw response = receive();
    return response[response["error"].is_null() ? "result" : "error"];
  }

  json::Raw receive() { return json::Raw::parse(read_until(output_.get(), '\n')); }

  struct Ending {
    int status;
    std::string output;  // What was not yet received.
    std::string errors;
  };

  // Ends its input, and waits for it.
  Ending finish() {
    input_.reset();
    std::string output = read_until(output_.get(), EOF);
    int status = 0;
    ::waitpid(pid_, &status, 0);
    std::fseek(errors_.get(), 0, SEEK_SET);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, std::move(output),
            read_until(errors_.get(), EOF)};
  }

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  static std::string read_until(std::FILE* file, int last) {
    std::string text;
    for (int c = std::fgetc(file); c != EOF && c != last; c = std::fgetc(file)) {
      text += static_cast<char>(c);
    }
    return text;
  }

  File input_{nullptr, std::fclose};
  File output_{nullptr, std::fclose};
  File errors_{std::tmpfile(), std::fclose};
  pid_t pid_ = 0;
};

// Runs a server to which `define` has added what it offers.
inline ServerProcess start(const std::function<void(Server&)>& define,
                           std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), "program");
  return ServerProcess([&] {
    std::vector<char*> argv(flags.size());
    std::ranges::transform(flags, argv.begin(), [](std::string& flag) { return flag.data(); });
    Server server({.name = "sample", .version = "1"});
    define(server);
    return run(server, static_cast<int>(argv.size()), argv.data());
  });
}

}  // namespace vitrine
