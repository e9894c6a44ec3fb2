#pragma once

#include <variant>

#include "net/child_process.hpp"
#include "net/http.hpp"

namespace vitrine::mcp {

struct HttpEndpoint {
  std::string url;
  net::Headers headers;
};

// Where a server is: a program that speaks on stdio, or a Streamable HTTP URL.
using Endpoint = std::variant<net::Command, HttpEndpoint>;

}  // namespace vitrine::mcp
