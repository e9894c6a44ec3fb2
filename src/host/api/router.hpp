#pragma once

#include "host/api/request.hpp"

namespace vitrine::host::api {

// Answers a request for /api/…, whose Host header is known to be the page's.
Response route(Request request);

}  // namespace vitrine::host::api
