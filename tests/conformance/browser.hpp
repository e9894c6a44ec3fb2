#pragma once

#include <algorithm>

#include "auth/flow.hpp"
#include "base/text.hpp"
#include "net/http_client.hpp"
#include "net/url.hpp"

namespace vitrine::auth {

inline Query decode_form(std::string_view text) {
  Query query;
  for (const std::string_view field : base::split(text, '&')) {
    const std::size_t equals = field.find('=');
    std::string value(field.substr(equals + 1));
    std::ranges::replace(value, '+', ' ');
    query.emplace(field.substr(0, equals), net::percent_decode(value));
  }
  return query;
}

inline Query query_of(std::string_view url) {
  return decode_form(url.substr(url.find('?') + 1));
}

// Plays the browser at an authorization server that asks the user nothing.
inline Task<Query> visit(async::Loop& loop, std::string url) {
  const net::HttpClient client(loop);
  const net::HttpReply reply = co_await client.send({.url = std::move(url)}, {});
  co_return query_of(net::find_header(reply.headers(), "Location").value_or(""));
}

}  // namespace vitrine::auth
