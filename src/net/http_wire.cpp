#include "net/http_wire.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/status.hpp>
#include <boost/version.hpp>

#include "base/text.hpp"
#include "net/url.hpp"

namespace vitrine::net {
namespace {

namespace http = boost::beast::http;

// A /run link carries its arguments in the request line.
constexpr std::uint32_t max_head_bytes = 64 * 1024 - 1;

std::string decode_query_part(std::string_view part) {
  std::string text(part);
  std::ranges::replace(text, '+', ' ');
  return percent_decode(text);
}

void read_target(std::string_view target, HttpRequest& request) {
  request.path = target.substr(0, target.find('?'));
  if (request.path.size() == target.size()) return;
  for (const std::string_view pair : base::split(target.substr(request.path.size() + 1), '&')) {
    const std::string_view key = pair.substr(0, pair.find('='));
    const std::string_view value = pair.substr(std::min(key.size() + 1, pair.size()));
    request.query.emplace(decode_query_part(key), decode_query_part(value));
  }
}

}  // namespace

// Writes Beast's events straight into a request.
class RequestParser::Current final : public http::basic_parser<true> {
 public:
  explicit Current(std::size_t max_body_bytes) {
    header_limit(max_head_bytes);
    body_limit(max_body_bytes);
    eager(true);
  }

  // A chunked body ends with five bytes or more, which are read at once. Beast 1.81 fails an
  // assertion if it is given a part of them twice.
  [[nodiscard]] bool can_read(std::string_view bytes) const {
    constexpr std::string_view shortest_ending = "0\r\n\r\n";
    if (bytes.empty() || is_done()) return false;
    return bytes.size() >= shortest_ending.size() || !is_header_done() || !chunked();
  }

  HttpRequest request;
  int version = 0;
  bool continued = false;

 private:
  using Text = boost::beast::string_view;
  using Error = boost::beast::error_code;

  void on_request_impl(http::verb /*verb*/, Text method, Text target, int its_version,
                       Error& /*error*/) override {
    constexpr std::size_t usual_headers = 14;
    request.method = method;
    request.headers.reserve(usual_headers);
    read_target(target, request);
    version = its_version;
  }

  // Those of a trailer are left out: they come too late to be trusted as headers.
  void on_field_impl(http::field /*known*/, Text name, Text value, Error& /*error*/) override {
    if (!is_header_done()) request.headers.emplace_back(name, value);
  }

#if BOOST_VERSION >= 109000
  void on_trailer_field_impl(http::field /*known*/, Text /*name*/, Text /*value*/,
                             Error& /*error*/) override {}
#endif

  void on_body_init_impl(const boost::optional<std::uint64_t>& size, Error& /*error*/) override {
    request.body.reserve(size.value_or(0));
  }

  std::size_t on_body_impl(Text part, Error& /*error*/) override {
    request.body += part;
    return part.size();
  }

  std::size_t on_chunk_body_impl(std::uint64_t /*left*/, Text part, Error& error) override {
    return on_body_impl(part, error);
  }

  void on_response_impl(int /*code*/, Text /*reason*/, int /*version*/, Error& /*error*/) override {
  }
  void on_header_impl(Error& /*error*/) override {}
  void on_chunk_header_impl(std::uint64_t /*size*/, Text /*extensions*/,
                            Error& /*error*/) override {}
  void on_finish_impl(Error& /*error*/) override {}
};

RequestParser::RequestParser(const limits::Limit& body_limit)
    : body_limit_(body_limit), current_(std::make_unique<Current>(body_limit.get())) {}

RequestParser::~RequestParser() = default;

void RequestParser::feed(std::string_view bytes) {
  std::string_view rest = unparsed_.empty() ? bytes : (unparsed_ += bytes);
  boost::beast::error_code error;
  while (!error && current_->can_read(rest))
    rest.remove_prefix(current_->put(boost::asio::const_buffer(rest.data(), rest.size()), error));
  if (rest.size() != unparsed_.size()) unparsed_ = rest;
  if (error == http::error::body_limit) {
    throw BadRequest(413, fmt::format("The request's body is over {}.", body_limit_.text()));
  }
  // Beast's own limit does not cover a chunk's header or the trailer.
  if (error == http::error::header_limit ||
      (error == http::error::need_more && unparsed_.size() > max_head_bytes)) {
    throw BadRequest(431, "The request's address and headers are over 64 KB.");
  }
  if (error && error != http::error::need_more) {
    throw BadRequest(400, fmt::format("This is not an HTTP request: {}.", error.message()));
  }
}

bool RequestParser::take_continue() {
  return current_->is_header_done() && !std::exchange(current_->continued, true) &&
         base::same_but_for_case(current_->request.header("Expect").value_or(""), "100-continue");
}

bool RequestParser::complete() const {
  return current_->is_done();
}

std::size_t RequestParser::body_bytes() const {
  if (!current_->is_header_done()) return 0;
  return current_->content_length().value_or(current_->request.body.size());
}

bool RequestParser::keep_alive() const {
  return takes_chunks() && current_->keep_alive();
}

bool RequestParser::takes_chunks() const {
  return current_->version >= 11;
}

HttpRequest RequestParser::take() {
  return std::move(std::exchange(current_, std::make_unique<Current>(body_limit_.get()))->request);
}

HttpRequest RequestParser::take_unfinished() {
  HttpRequest request = take();
  request.body += std::exchange(unparsed_, {});
  return request;
}

std::string format_head(const HttpResponse& response, bool keep_alive, bool chunked) {
  constexpr std::size_t usual_bytes = 380;
  const std::string_view reason = http::obsolete_reason(http::int_to_status(response.status));
  std::string head;
  head.reserve(usual_bytes);
  head.append("HTTP/1.1 ").append(std::to_string(response.status)).append(" ");
  head.append(reason).append("\r\n");
  for (const auto& [name, value] : response.headers)
    head.append(name).append(": ").append(value).append("\r\n");
  if (response.status == 429 || response.status == 503) head += "Retry-After: 1\r\n";
  if (!keep_alive) head += "Connection: close\r\n";
  if (response.stream) {
    if (chunked) head += "Transfer-Encoding: chunked\r\n";
  } else if (response.status != 204 && response.status != 304) {
    head.append("Content-Length: ").append(std::to_string(response.body.size())).append("\r\n");
  }
  head += "\r\n";
  return head;
}

std::string format_chunk(std::string_view bytes) {
  return bytes.empty() ? std::string() : fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes);
}

}  // namespace vitrine::net
