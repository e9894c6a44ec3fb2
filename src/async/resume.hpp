#pragma once

#include <boost/asio/use_awaitable.hpp>

#include "async/loop.hpp"

namespace vitrine::async {

// Given to one of Asio's operations, it lets a Task await that.
inline constexpr boost::asio::use_awaitable_t<Executor> resume;

}  // namespace vitrine::async
