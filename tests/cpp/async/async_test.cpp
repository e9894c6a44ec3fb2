#include <gmock/gmock.h>

#include <thread>

#include "async/promise.hpp"
#include "async/workers.hpp"
#include "base/defer.hpp"

namespace vitrine::async {
namespace {

using namespace std::chrono_literals;

Task<> wait_both_ways(Loop& loop) {
  const Event event(loop);
  EXPECT_FALSE(co_await event.wait_for(1ms));
  loop.post([event] { event.set(); });
  EXPECT_TRUE(co_await event.wait_for(1h));
}

TEST(Event, TellsATimeoutFromAWakeUp) {
  Loop loop;
  loop.run(wait_both_ways(loop));
}

Task<> settle_twice(Loop& loop) {
  const Promise<int> promise(loop);
  promise.resolve(1);
  promise.resolve(2);
  promise.reject(std::make_exception_ptr(std::runtime_error("late")));
  EXPECT_EQ(co_await promise.get(), 1);
}

TEST(Promise, KeepsTheFirstAnswer) {
  Loop loop;
  loop.run(settle_twice(loop));
}

Task<> work_then_fail(Workers& workers) {
  EXPECT_NE(co_await workers.run([] { return std::this_thread::get_id(); }),
            std::this_thread::get_id());
  co_await workers.run([] { throw std::range_error("from the job"); });
}

TEST(Workers, RunOffTheLoopAndPassErrorsBack) {
  Loop loop;
  Workers workers(loop, 1);
  EXPECT_THROW(loop.run(work_then_fail(workers)), std::range_error);
}

Task<> wait_forever(Loop& loop, bool& destroyed) {
  const base::Defer note([&] { destroyed = true; });
  co_await Event(loop).wait();
}

TEST(Loop, DestroysWaitingTasksBeforeRunReturns) {
  Loop loop;
  bool destroyed = false;
  loop.spawn(wait_forever(loop, destroyed));
  loop.run(sleep(loop, 1ms));
  EXPECT_TRUE(destroyed);
}

}  // namespace
}  // namespace vitrine::async
