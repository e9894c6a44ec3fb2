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
  loop.run(until(done));
  EXPECT_EQ(ended, jobs);
}

TEST(Workers, HandBackAResultWhileTheNextJobBlocks) {
  Loop loop;
  std::latch heard(1);
  Workers workers(loop, 1);
  const Event done(loop);
  loop.spawn(run_then(workers, [] {}, [&] { heard.count_down(); }));
  loop.spawn(run_then(workers, [&] { heard.wait(); }, [&] { done.set(); }));
  loop.run(until(done));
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

Task<int> at_once(int number) {
  co_return number;
}

Task<> count_up() {
  std::int64_t sum = 0;
  for (int step = 0; step < 1'000'000; ++step) sum += co_await at_once(2);
  EXPECT_EQ(sum, 2'000'000);
}

TEST(Task, ThoseThatNeverWaitDoNotFillTheStack) {
  Loop().run(count_up());
}

Task<> keep_yielding(Loop& loop, int& turns) {
  for (;; ++turns) co_await loop.yield();
}

TEST(Loop, TasksThatAreAlwaysReadyLetTimersRing) {
  Loop loop;
  int turns = 0;
  loop.spawn(keep_yielding(loop, turns));
  loop.run(sleep(loop, 1ms));
  EXPECT_GT(turns, 0);
}

Task<> note_after(Loop& loop, Duration time, std::vector<Duration>& order) {
  co_await sleep(loop, time);
  order.push_back(time);
}

TEST(Loop, AnEarlierAlarmDoesNotWaitForALaterOne) {
  Loop loop;
  std::vector<Duration> order;
  for (const Duration time : {Duration(1h), 1ms}) loop.spawn(note_after(loop, time, order));
  loop.run(note_after(loop, 5ms, order));
  EXPECT_THAT(order, testing::ElementsAre(1ms, 5ms));
}

Task<> pulse_while_waiting(Loop& loop) {
  const Event event(loop);
  loop.post([event] {
    event.set();
    event.reset();
  });
  EXPECT_TRUE(co_await event.wait_for(1h));
  EXPECT_FALSE(co_await event.wait_for(1ms));
}

TEST(Event, AWaiterHearsOfAFlagThatIsResetAtOnce) {
  Loop loop;
  loop.run(pulse_while_waiting(loop));
}

// What a job posts may refer to the task that awaits the job.
Task<> post_from_job(Loop& loop, Workers& workers, int& left, Event done) {
  for (int round = 0; round < 200; ++round) {
    const auto has_run = std::make_shared<bool>();
    co_await workers.run([&] { loop.post([has_run] { *has_run = true; }); });
    EXPECT_TRUE(*has_run);
  }
  if (--left == 0) done.set();
}

TEST(Workers, AJobEndsAfterWhatItHasPosted) {
  Loop loop;
  Workers workers(loop, 4);
  const Event done(loop);
  int left = 8;
  for (int task = 0; task < 8; ++task) loop.spawn(post_from_job(loop, workers, left, done));
  loop.run(until(done));
}

}  // namespace
}  // namespace vitrine::async
