#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "async/loop.hpp"

namespace vitrine::net {

// One end of a pipe. Copies share it, and the last one closes it.
class Pipe {
 public:
  // Takes ownership of the descriptor, and makes it non-blocking.
  Pipe(async::Loop& loop, int descriptor);

  // The next bytes, which stay valid until the next read. Empty at the end, or after close().
  Task<std::string_view> read() const;

  // Queues the bytes, which are written in order. They are dropped if the reader has gone.
  void write(std::string bytes) const;
  std::size_t queued_bytes() const;

  // Ends when nothing is queued.
  Task<> flush() const;

  // Whether the other end is closed, even if bytes are left to read.
  bool has_hung_up() const;

  // Drops what is queued, but for the first bytes, if the pipe has room for them.
  void close() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace vitrine::net
