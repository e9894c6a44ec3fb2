#include "net/pipe.hpp"

#include <poll.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <deque>

#include "async/event.hpp"
#include "async/operation.hpp"

namespace vitrine::net {

namespace asio = boost::asio;

// What a pipe holds.
constexpr std::size_t pipe_bytes = 65'536;

struct Pipe::State {
  State(async::Loop& event_loop, int descriptor)
      : loop(event_loop), stream(loop.context(), descriptor), drained(loop) {
    drained.set();
  }

  static Task<std::string_view> read(std::shared_ptr<State> self) {
    self->received.resize(pipe_bytes);
    const async::Completion got = co_await async::operation(
        [&](auto then) { self->stream.async_read_some(asio::buffer(self->received), then); });
    co_return std::string_view(self->received.data(), got.count);
  }

  static Task<> drain(std::shared_ptr<State> self) {
    // What else is ready may bring more to write, and each write wakes the reader.
    co_await async::operation(
        [&](auto then) { asio::post(self->loop.context(), [then] { then({}); }); });
    self->is_writing = true;
    for (; !self->queue.empty(); self->queue.pop_front()) {
      async::Completion written;
      for (auto rest = asio::buffer(self->queue.front()); rest.size() > 0 && !written.error;
           rest += written.count)
        written = co_await async::operation(
            [&](auto then) { self->stream.async_write_some(rest, then); });
      self->queued_bytes -= self->queue.front().size();
    }
    self->is_writing = false;
    self->drained.set();
  }

  async::Loop& loop;
  asio::posix::basic_stream_descriptor<asio::io_context::executor_type> stream;
  async::Event drained;
  std::string received;
  std::deque<std::string> queue;
  std::size_t queued_bytes = 0;
  bool is_writing = false;
};

Pipe::Pipe(async::Loop& loop, int descriptor) : state_(std::make_shared<State>(loop, descriptor)) {}

Task<std::string_view> Pipe::read() const {
  return State::read(state_);
}

void Pipe::write(std::string bytes) const {
  const std::size_t size = bytes.size();
  // Short messages share one system call. Those that are being written must stay where they are.
  auto& queue = state_->queue;
  if (queue.size() > (state_->is_writing ? 1 : 0) &&
      queue.back().size() + bytes.size() <= pipe_bytes) {
    queue.back() += bytes;
  } else {
    queue.push_back(std::move(bytes));
  }
  state_->queued_bytes += size;
  if (!state_->drained.is_set()) return;
  state_->drained.reset();
  state_->loop.spawn(State::drain(state_));
}

std::size_t Pipe::queued_bytes() const {
  return state_->queued_bytes;
}

Task<> Pipe::flush() const {
  return async::until(state_->drained);
}

bool Pipe::has_hung_up() const {
  pollfd asked{.fd = state_->stream.native_handle(), .events = POLLRDHUP};
  return poll(&asked, 1, 0) > 0;
}

void Pipe::close() const {
  if (!state_->is_writing && !state_->queue.empty()) {
    boost::system::error_code no_room;
    state_->stream.non_blocking(true, no_room);
    state_->stream.write_some(asio::buffer(state_->queue.front()), no_room);
  }
  state_->stream.close();
}

}  // namespace vitrine::net
