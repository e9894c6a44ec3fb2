#include "net/curl_driver.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>

namespace vitrine::net {
namespace {

namespace asio = boost::asio;
using asio::posix::stream_descriptor;
using boost::system::error_code;

CURLM* new_multi() {
  static const CURLcode ready = curl_global_init(CURL_GLOBAL_DEFAULT);
  if (ready != CURLE_OK) throw std::runtime_error(curl_easy_strerror(ready));
  return curl_multi_init();
}

}  // namespace

// A socket that libcurl owns and we wait on. Both masks hold CURL_POLL_IN and CURL_POLL_OUT.
struct CurlDriver::Watch {
  Watch(asio::io_context& context, curl_socket_t socket) : descriptor(context, socket) {}
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() { descriptor.release(); }

  stream_descriptor descriptor;
  int wanted = 0;
  int waiting = 0;
};

CurlDriver::CurlDriver(async::Loop& loop)
    : context_(loop.context()), timer_(context_), handle_(nullptr, curl_multi_cleanup) {}

// Not before the first transfer, as starting the TLS library takes megabytes.
void CurlDriver::open() {
  if (handle_) return;
  handle_.reset(new_multi());
  // By default it keeps four for each transfer under way, and so closes most at the end of a burst.
  constexpr long kept_connections = 128;
  curl_multi_setopt(handle_.get(), CURLMOPT_MAXCONNECTS, kept_connections);
  curl_multi_setopt(handle_.get(), CURLMOPT_SOCKETDATA, this);
  curl_multi_setopt(handle_.get(), CURLMOPT_SOCKETFUNCTION, &CurlDriver::on_socket);
  curl_multi_setopt(handle_.get(), CURLMOPT_TIMERDATA, this);
  curl_multi_setopt(handle_.get(), CURLMOPT_TIMERFUNCTION, &CurlDriver::on_timer);
}

void CurlDriver::start(CURL* transfer, std::function<void(CURLcode)> on_done) {
  open();
  running_.emplace(transfer, std::move(on_done));
  curl_multi_add_handle(handle_.get(), transfer);
}

void CurlDriver::remove(CURL* transfer) {
  if (running_.erase(transfer) > 0) curl_multi_remove_handle(handle_.get(), transfer);
}

int CurlDriver::on_socket(CURL*, curl_socket_t socket, int what, void* data, void*) {
  auto& self = *static_cast<CurlDriver*>(data);
  if (what == CURL_POLL_REMOVE) {
    self.watches_.erase(socket);
    return 0;
  }
  auto& watch = self.watches_[socket];
  if (!watch) watch = std::make_shared<Watch>(self.context_, socket);
  watch->wanted = what;
  self.wait(watch, CURL_POLL_IN);
  self.wait(watch, CURL_POLL_OUT);
  return 0;
}

int CurlDriver::on_timer(CURLM*, long ms, void* data) {
  auto& self = *static_cast<CurlDriver*>(data);
  self.timer_.cancel();
  if (ms < 0) return 0;
  // Setting the system's timer for no time at all would cost more than the rest of a request.
  if (ms == 0) {
    self.act_soon();
    return 0;
  }
  self.timer_.expires_after(std::chrono::milliseconds(ms));
  self.timer_.async_wait([weak = self.weak_from_this()](error_code cancelled) {
    if (const auto alive = weak.lock(); alive && !cancelled) alive->act(CURL_SOCKET_TIMEOUT, 0);
  });
  return 0;
}

void CurlDriver::act_soon() {
  if (std::exchange(will_act_, true)) return;
  asio::post(context_, [weak = weak_from_this()] {
    const auto alive = weak.lock();
    if (!alive) return;
    alive->will_act_ = false;
    alive->act(CURL_SOCKET_TIMEOUT, 0);
  });
}

void CurlDriver::wait(const std::shared_ptr<Watch>& watch, int direction) {
  if ((watch->wanted & ~watch->waiting & direction) == 0) return;
  watch->waiting |= direction;
  const bool reading = direction == CURL_POLL_IN;
  watch->descriptor.async_wait(
      reading ? stream_descriptor::wait_read : stream_descriptor::wait_write,
      [this, weak = std::weak_ptr(watch), direction, reading](error_code) {
        auto ready = weak.lock();
        if (!ready) return;
        ready->waiting &= ~direction;
        // libcurl may remove and close the socket, so the watch must be free to go.
        const curl_socket_t socket = std::exchange(ready, nullptr)->descriptor.native_handle();
        act(socket, reading ? CURL_CSELECT_IN : CURL_CSELECT_OUT);
        if (const auto kept = weak.lock()) wait(kept, direction);
      });
}

void CurlDriver::act(curl_socket_t socket, int events) {
  int count = 0;
  curl_multi_socket_action(handle_.get(), socket, events, &count);
  while (const CURLMsg* message = curl_multi_info_read(handle_.get(), &count)) {
    const CURLcode result = message->data.result;
    const auto on_done = running_.at(message->easy_handle);
    remove(message->easy_handle);
    on_done(result);
  }
}

}  // namespace vitrine::net
