#include <gmock/gmock.h>

#include <latch>
#include <thread>

#include "async/deadline.hpp"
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

Task<> run_then(Workers& workers, std::function<void()> job, std::function<void()> then) {
  co_await workers.run(job);
  then();
}

// In these two, a pool that lets one job wait for another never ends.
TEST(Workers, GiveEachJobThatBlocksAThread) {
  constexpr int jobs = 8;
  Loop loop;
  std::latch all_running(jobs);
  Workers workers(loop, jobs);
  const Event done(loop);
  int ended = 0;
  for (int job = 0; job < jobs; ++job) {
    loop.spawn(run_then(
        workers, [&] { all_running.arrive_and_wait(); },
        [&] {
          if (++ended == jobs) done.set();
        }));
  }
  loop.run(done.wait());
  EXPECT_EQ(ended, jobs);
}

TEST(Workers, HandBackAResultWhileTheNextJobBlocks) {
  Loop loop;
  std::latch heard(1);
  Workers workers(loop, 1);
  const Event done(loop);
  loop.spawn(run_then(workers, [] {}, [&] { heard.count_down(); }));
  loop.spawn(run_then(workers, [&] { heard.wait(); }, [&] { done.set(); }));
  loop.run(done.wait());
  EXPECT_TRUE(heard.try_wait());
}

Task<> hold_then_expire(Loop& loop) {
  const Deadline deadline(loop, 1ms);
  deadline.hold(true);
  co_await sleep(loop, 10ms);
  EXPECT_FALSE(deadline.token().stop_requested());
  deadline.hold(false);
  EXPECT_FALSE(co_await sleep(loop, 1h, deadline.token()));
  EXPECT_TRUE(deadline.expired());
}

TEST(Deadline, RunsOutOnlyWhenItIsNotHeld) {
  Loop loop;
  loop.run(hold_then_expire(loop));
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
