#pragma once

#include <boost/intrusive/list.hpp>
#include <coroutine>

namespace vitrine::async {

// A suspended task, as a member of one queue. It lives in that task, and leaves with it.
struct Waiter
    : boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>> {
  std::coroutine_handle<> task;
};

using Waiters = boost::intrusive::list<Waiter, boost::intrusive::constant_time_size<false>>;

}  // namespace vitrine::async
