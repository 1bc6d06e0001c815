// SPDX-License-Identifier: GPL-2.0-only

// Cost is counted work, never time. A binary heap would do about 17 moves a call on these loads.

#include "../exercise.h"

#include <boost/test/data/test_case.hpp>
#include <boost/test/unit_test.hpp>
#include <deque>

using namespace ns3;
using namespace ns3::fastcalendar;

namespace
{

constexpr double USUAL_WORK = 3;
constexpr double HOSTILE_WORK = 12;

/// Beside the work that the queue reports, it counts every touch of an event's uid.
class CountedExercise : public Exercise
{
  public:
    /// Events moved and buckets visited per call, since this was last asked. Checks that this
    /// accounts for the touches, so that no work goes unreported. A test that calls the queue
    /// itself must say how often.
    double WorkPerCall(double directCalls = 0)
    {
        const double calls = TakeCalls() + directCalls;
        const uint64_t total = queue.GetStatistics().Work();
        const double work = static_cast<double>(total - std::exchange(m_work, total)) / calls;
        const double touches = static_cast<double>(std::exchange(CountedUid::Touches(), 0)) / calls;
        BOOST_TEST(touches > 1);
        BOOST_TEST(touches < TOUCHES_PER_CALL + TOUCHES_PER_MOVE * work);
        return work;
    }

    /// The most touches that one call of `step` has made.
    uint64_t LongestOf(size_t steps, const std::function<void()>& step)
    {
        uint64_t longest = 0;
        for (; steps > 0; --steps)
        {
            const uint64_t before = CountedUid::Touches();
            step();
            longest = std::max(longest, CountedUid::Touches() - before);
        }
        return longest;
    }

    CountedExercise()
    {
        CountedUid::Touches() = 0;
    }

  private:
    static constexpr double TOUCHES_PER_CALL = 25;
    static constexpr double TOUCHES_PER_MOVE = 6;

    uint64_t m_work = 0;
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(Cost, CountedExercise)

/// Karp's condition: 256K events at time 0, then a run past 1000 s. The starts put it at the
/// bottom of the 64-bit range, across the sign bit, and into the very top.
BOOST_DATA_TEST_CASE(ManyEventsQueuedAtTimeZero,
                     boost::unit_test::data::make({1e9, 1e15}) * boost::unit_test::data::xrange(3),
                     second, place)
{
    const auto length = static_cast<uint64_t>(1000 * second);
    now = place == 0 ? 0
                     : (place == 1 ? LAST_TICK / 2 - length / 2 : LAST_TICK - length - length / 20);
    const uint64_t end = now + length;
    Fill(262144, Uniform(100 * second));
    BOOST_TEST(WorkPerCall() < USUAL_WORK + 1);
    while (now <= end)
    {
        Hold(1000, Uniform(600 * second));
    }
    queue.CheckInvariants();
    DrainTo(0);
    BOOST_TEST(WorkPerCall() < USUAL_WORK + 1);
}

BOOST_AUTO_TEST_CASE(AllAtTimeZeroThenAHold)
{
    Fill(10000, Constant(0));
    Hold(200000, Exponential(SECOND));
    BOOST_TEST(WorkPerCall() < USUAL_WORK);
}

BOOST_AUTO_TEST_CASE(TiesCostAnAppend)
{
    Fill(100000, Constant(5));
    Hold(100000, Constant(0));
    DrainTo(0);
    BOOST_TEST(WorkPerCall() < 0.3);
}

BOOST_AUTO_TEST_CASE(CrowdsFromAFewDelaysGoThroughTheDelayLists)
{
    Insert(LAST_TICK / 2);
    const Delay delay = OneOf({0, 1000, 1001, 250000});
    Fill(100000, delay);
    Hold(500000, delay);
    BOOST_TEST((queue.GetMode() == Mode::LISTS));
    BOOST_TEST(WorkPerCall() < 0.2);
}

BOOST_AUTO_TEST_CASE(ShortDelaysGoThroughTheWheel)
{
    const Delay delay = OneOf({7, 28, 87, 348, 1028, 1348});
    Fill(200, Uniform(1000));
    Hold(500000, delay);
    BOOST_TEST((queue.GetMode() == Mode::WHEEL));
    BOOST_TEST(WorkPerCall() < 0.3);
}

BOOST_AUTO_TEST_CASE(TheModeFollowsTheLoadBack)
{
    Fill(200, Uniform(1000));
    Hold(50000, Uniform(1000));
    BOOST_TEST((queue.GetMode() == Mode::WHEEL));
    Fill(100000, Exponential(SECOND));
    Hold(300000, Exponential(SECOND));
    BOOST_TEST((queue.GetMode() == Mode::ARRAY));
}

/// Each load starts in the wheel, and is its worst case: crowds that differ by a tick, ties whose
/// uids come in no order, and inserts before the last pop.
BOOST_DATA_TEST_CASE(TheWheelGivesWayToLoadsThatItCannotServe, boost::unit_test::data::xrange(3),
                     load)
{
    Fill(200, Uniform(1e6));
    Hold(50000, Uniform(1e6));
    BOOST_TEST((queue.GetMode() == Mode::WHEEL));
    WorkPerCall();
    now += 1000;
    for (uint32_t round = 0; round < 40; ++round, now += 1000)
    {
        for (uint32_t i = 0; i < 3000; ++i)
        {
            const uint64_t ts = load == 0 ? now + i % 3 : (load == 1 ? now : now - i);
            const uint32_t uid = (round + 1) << 20 | (load == 1 ? i * 7919 % 3001 : i);
            queue.Insert({nullptr, {ts, uid, 0}});
            if (i % 8 == 0)
            {
                queue.Pop();
            }
        }
        while (queue.Size() > 200)
        {
            queue.Pop();
        }
    }
    BOOST_TEST(WorkPerCall(40.0 * 2 * 3000) < 3 * HOSTILE_WORK);
}

BOOST_AUTO_TEST_CASE(ArrivalsInOrder)
{
    Insert(LAST_TICK / 2);
    uint64_t arrival = 0;
    Fill(500000, [&] { return arrival += Exponential(SECOND)(); });
    DrainTo(0);
    BOOST_TEST(WorkPerCall() < USUAL_WORK);
}

BOOST_DATA_TEST_CASE(DelaysChangeAMillionfold, boost::unit_test::data::make({1e-6, 1e6}), factor)
{
    Fill(10000, Exponential(SECOND));
    Hold(100000, Exponential(SECOND));
    WorkPerCall();
    Hold(200000, Exponential(SECOND * factor));
    BOOST_TEST(WorkPerCall() < HOSTILE_WORK);
}

/// Random delays, periodic timers with many ties, and arrivals in order. A call that touched each
/// event once would count a million.
BOOST_DATA_TEST_CASE(AMillionPendingNeedNoLongCall, boost::unit_test::data::xrange(3), load)
{
    uint64_t arrival = 0;
    const Delay delay = load == 0   ? Exponential(SECOND)
                        : load == 1 ? OneOf({1000000000, 2000000000, 3000000000, 4000000000})
                                    : [&] { return (arrival += 1000) - now; };
    const uint64_t longest = 600000;
    Key middle{};
    BOOST_TEST(LongestOf(500000, [&] { middle = Insert(delay()); }) < longest);
    BOOST_TEST(LongestOf(500000, [&] { Insert(delay()); }) < longest);
    BOOST_TEST(LongestOf(1, [&] { Remove(middle); }) < longest);
    BOOST_TEST(LongestOf(1500000, [&] { Hold(1, delay); }) < longest);
    BOOST_TEST(WorkPerCall() < USUAL_WORK);
}

BOOST_DATA_TEST_CASE(TimeoutsThatAreAllRemovedCostTheSameAtAnyCount,
                     boost::unit_test::data::make({1000, 4000}) *
                         boost::unit_test::data::make({0.0, SECOND}),
                     count, spread)
{
    std::vector<Key> timeouts(count);
    for (int round = 0; round < 200000 / count; ++round)
    {
        Insert(1000);
        std::generate(timeouts.begin(), timeouts.end(),
                      [&] { return Insert(2000 + Uniform(spread)()); });
        Pop();
        std::shuffle(timeouts.begin(), timeouts.end(), random);
        std::for_each(timeouts.begin(), timeouts.end(), [this](const Key& key) { Remove(key); });
    }
    BOOST_TEST(WorkPerCall() < 2 * HOSTILE_WORK);
}

BOOST_AUTO_TEST_CASE(ARemovalCostsTheSameAtOneAndAtTenMillion)
{
    std::vector<Key> timers;
    const auto workAt = [&](size_t population) {
        while (timers.size() < population)
        {
            timers.push_back(Insert(Uniform(SECOND)()));
        }
        double work = 0;
        // The first pass splits the lists.
        for (int pass = 0; pass < 2; ++pass)
        {
            for (int step = 0; step < 100000; ++step)
            {
                Key& timer = timers[random() % timers.size()];
                Remove(timer);
                timer = Insert(Uniform(SECOND)());
            }
            work = WorkPerCall();
        }
        return work;
    };
    const double atOneMillion = workAt(1000000);
    BOOST_TEST(workAt(10000000) < 1.5 * atOneMillion);
}

BOOST_DATA_TEST_CASE(TimersAreRemovedFromShortLists, boost::unit_test::data::make({0.0, SECOND}),
                     spread)
{
    std::vector<Key> timers(100000);
    std::generate(timers.begin(), timers.end(), [&] { return Insert(Uniform(spread)()); });
    for (int step = 0; step < 200000; ++step)
    {
        Key& timer = timers[random() % timers.size()];
        Remove(timer);
        timer = Insert(Uniform(spread)());
    }
    DrainTo(0);
    BOOST_TEST(WorkPerCall() < 60);
}

BOOST_DATA_TEST_CASE(RearmedTimersAreSeldomOrdered, boost::unit_test::data::make({0.0, SECOND}),
                     spread)
{
    std::vector<Key> timers(100000);
    std::generate(timers.begin(), timers.end(), [&] { return Insert(Uniform(spread)()); });
    for (const double mostWork : {60.0, 2 * USUAL_WORK})
    {
        for (int step = 0; step < 500000; ++step)
        {
            Key& timer = timers[random() % timers.size()];
            Remove(timer);
            timer = Insert(1 + Uniform(spread)());
        }
        BOOST_TEST(WorkPerCall() < mostWork);
    }
    DrainTo(0);
}

/// Some flows stall, and their timeouts must then run in order with the rest.
BOOST_AUTO_TEST_CASE(TimeoutsStayAheadOfTheClock)
{
    std::deque<Key> timeouts(1000);
    std::generate(timeouts.begin(), timeouts.end(), [&] { return Insert(3000000000); });
    Fill(1000, Uniform(SECOND));
    for (int step = 0; step < 200000; ++step)
    {
        Pop();
        if (step % 1000 != 0)
        {
            Insert(Uniform(SECOND)());
            Remove(timeouts.front());
        }
        timeouts.pop_front();
        timeouts.push_back(Insert(3000000000));
    }
    queue.CheckInvariants();
    BOOST_TEST(queue.GetStatistics().sweeps > 30U);
    BOOST_TEST(WorkPerCall() < USUAL_WORK);
    DrainTo(0);
}

BOOST_AUTO_TEST_CASE(RemovalsNearTheClockCauseFewSweeps)
{
    Fill(1000, Exponential(SECOND));
    for (int step = 0; step < 200000; ++step)
    {
        Hold(1, Exponential(SECOND));
        Remove(Insert(Exponential(SECOND)()));
    }
    BOOST_TEST(queue.GetStatistics().sweeps < 30U);
}

BOOST_AUTO_TEST_CASE(DescendingInsertsBetweenPeeks)
{
    for (uint64_t ts = 200000; ts > 0; --ts)
    {
        Insert(ts * 1000);
        BOOST_REQUIRE_EQUAL(queue.Peek().ts, ts * 1000);
    }
    DrainTo(0);
    BOOST_TEST(WorkPerCall() < HOSTILE_WORK);
}

BOOST_DATA_TEST_CASE(BurstsOfInsertsBetweenBurstsOfPops,
                     boost::unit_test::data::make({100, 3000}) *
                         boost::unit_test::data::make({3, 50}),
                     hot, burst)
{
    Fill(20000, Uniform(1e6 * SECOND));
    Fill(hot, Uniform(1e6));
    for (int round = 0; round < 200000 / burst; ++round)
    {
        Fill(burst, Uniform(1e6));
        DrainTo(20000 + hot);
    }
    BOOST_TEST(WorkPerCall() < HOSTILE_WORK);
}

BOOST_AUTO_TEST_CASE(AHotClusterAmongColdTimers)
{
    Fill(100000, Uniform(1e6 * SECOND));
    Fill(300, Uniform(1000));
    Hold(500000, Uniform(1000));
    BOOST_TEST(WorkPerCall() < HOSTILE_WORK);
}

BOOST_AUTO_TEST_CASE(DelaysOfEveryMagnitude)
{
    const Delay delay = [this] { return (random() >> 20) >> (random() % 44); };
    Fill(50000, delay);
    Hold(500000, delay);
    BOOST_TEST(WorkPerCall() < HOSTILE_WORK);
}

BOOST_AUTO_TEST_SUITE_END()
