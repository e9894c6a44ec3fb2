#include "net/http_wire.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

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

struct RequestParser::Current {
  explicit Current(std::size_t max_body_bytes) {
    parser.header_limit(max_head_bytes);
    parser.body_limit(max_body_bytes);
  }

  http::request_parser<http::string_body> parser;
  bool continued = false;
};

RequestParser::RequestParser(const limits::Limit& body_limit)
    : body_limit_(body_limit), current_(std::make_unique<Current>(body_limit.get())) {}

RequestParser::~RequestParser() = default;

void RequestParser::feed(std::string_view bytes) {
  unparsed_ += bytes;
  boost::beast::error_code error;
  while (!unparsed_.empty() && !error && !complete()) {
    unparsed_.erase(0, current_->parser.put(boost::asio::buffer(unparsed_), error));
  }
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
  return current_->parser.is_header_done() && !std::exchange(current_->continued, true) &&
         boost::beast::iequals(current_->parser.get()[http::field::expect], "100-continue");
}

bool RequestParser::complete() const {
  return current_->parser.is_done();
}

std::size_t RequestParser::body_bytes() const {
  const auto& parser = current_->parser;
  return parser.is_header_done() ? parser.content_length().value_or(parser.get().body().size()) : 0;
}

bool RequestParser::keep_alive() const {
  return current_->parser.get().version() >= 11 && current_->parser.keep_alive();
}

HttpRequest RequestParser::take() {
  auto& message = current_->parser.get();
  HttpRequest request{.method = message.method_string(), .body = std::move(message.body())};
  read_target(message.target(), request);
  for (const auto& field : message)
    request.headers.emplace_back(field.name_string(), field.value());
  current_ = std::make_unique<Current>(body_limit_.get());
  return request;
}

std::string format_head(const HttpResponse& response, bool keep_alive) {
  const std::string_view reason = http::obsolete_reason(http::int_to_status(response.status));
  std::string head = fmt::format("HTTP/1.1 {} {}\r\n", response.status, reason);
  for (const auto& [name, value] : response.headers) head += fmt::format("{}: {}\r\n", name, value);
  if (response.status == 429 || response.status == 503) head += "Retry-After: 1\r\n";
  if (!keep_alive) head += "Connection: close\r\n";
  if (response.stream) {
    head += "Transfer-Encoding: chunked\r\n";
  } else if (response.status != 204 && response.status != 304) {
    head += fmt::format("Content-Length: {}\r\n", response.body.size());
  }
  return head + "\r\n";
}

std::string format_chunk(std::string_view bytes) {
  return bytes.empty() ? std::string() : fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes);
}

}  // namespace vitrine::net
