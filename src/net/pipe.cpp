#include "net/pipe.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <deque>

#include "async/event.hpp"

namespace vitrine::net {

namespace asio = boost::asio;

struct Pipe::State {
  State(async::Loop& event_loop, int descriptor)
      : loop(event_loop), stream(loop.context(), descriptor), drained(loop) {
    drained.set();
  }

  static Task<std::string_view> read(std::shared_ptr<State> self) {
    constexpr std::size_t read_size = 65'536;
    self->received.resize(read_size);
    boost::system::error_code ended;
    const std::size_t size = co_await self->stream.async_read_some(
        asio::buffer(self->received), asio::redirect_error(asio::use_awaitable, ended));
    co_return std::string_view(self->received.data(), size);
  }

  static Task<> drain(std::shared_ptr<State> self) {
    for (; !self->queue.empty(); self->queue.pop_front()) {
      boost::system::error_code gone;
      for (auto rest = asio::buffer(self->queue.front()); rest.size() > 0 && !gone;) {
        rest += co_await self->stream.async_write_some(
            rest, asio::redirect_error(asio::use_awaitable, gone));
      }
      self->queued_bytes -= self->queue.front().size();
    }
    self->drained.set();
  }

  async::Loop& loop;
  asio::posix::stream_descriptor stream;
  async::Event drained;
  std::string received;
  std::deque<std::string> queue;
  std::size_t queued_bytes = 0;
};

Pipe::Pipe(async::Loop& loop, int descriptor) : state_(std::make_shared<State>(loop, descriptor)) {}

Task<std::string_view> Pipe::read() const {
  return State::read(state_);
}

void Pipe::write(std::string bytes) const {
  state_->queued_bytes += bytes.size();
  state_->queue.push_back(std::move(bytes));
  if (!state_->drained.is_set()) return;
  state_->drained.reset();
  state_->loop.spawn(State::drain(state_));
}

std::size_t Pipe::queued_bytes() const {
  return state_->queued_bytes;
}

Task<> Pipe::flush() const {
  return state_->drained.wait();
}

void Pipe::close() const {
  state_->stream.close();
}

}  // namespace vitrine::net
