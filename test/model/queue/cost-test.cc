// SPDX-License-Identifier: GPL-2.0-only

// Cost is counted work, never time. A binary heap would do about 17 moves a call on these loads.

#include "exercise.h"

#include <boost/test/data/test_case.hpp>
#include <boost/test/unit_test.hpp>
#include <deque>

using namespace ns3;
using namespace ns3::fastcalendar;

namespace
{

constexpr double USUAL_WORK = 3;
constexpr double HOSTILE_WORK = 12;
constexpr double SECOND = 1e9;

} // namespace

BOOST_FIXTURE_TEST_SUITE(Cost, Exercise)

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
    BOOST_TEST(WorkPerCall() < 0.1);
}

BOOST_AUTO_TEST_CASE(ArrivalsInOrderCostAnAppendEvenBehindAStopEvent)
{
    Insert(LAST_TICK / 2);
    uint64_t arrival = 0;
    Fill(500000, [&] { return arrival += Exponential(SECOND)(); });
    DrainTo(0);
    BOOST_TEST(WorkPerCall() < 0.1);
}

BOOST_DATA_TEST_CASE(DelaysChangeAMillionfold, boost::unit_test::data::make({1e-6, 1e6}), factor)
{
    Fill(10000, Exponential(SECOND));
    Hold(100000, Exponential(SECOND));
    WorkPerCall();
    Hold(200000, Exponential(SECOND * factor));
    BOOST_TEST(WorkPerCall() < HOSTILE_WORK);
}

BOOST_AUTO_TEST_CASE(AMillionPendingNeedNoLongCall)
{
    uint64_t before = 0;
    uint64_t longest = 0;
    for (int batch = 0; batch < 3000; ++batch)
    {
        batch < 1000 ? Fill(1000, Exponential(SECOND)) : Hold(1000, Exponential(SECOND));
        const uint64_t work = queue.GetStatistics().Work();
        longest = std::max(longest, work - std::exchange(before, work));
    }
    BOOST_TEST(WorkPerCall() < USUAL_WORK);
    BOOST_TEST(longest < 200000U);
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

BOOST_FIXTURE_TEST_SUITE(Memory, Exercise)

BOOST_AUTO_TEST_CASE(AnEmptyQueueIsSmall)
{
    BOOST_TEST(queue.GetStatistics().memoryBytes <= 16384U);
}

BOOST_AUTO_TEST_CASE(TenMillionEventsTakeUnder28BytesEach)
{
    const size_t events = 10000000;
    Fill(events, Exponential(SECOND));
    Hold(events / 5, Exponential(SECOND));
    BOOST_TEST(queue.GetStatistics().growths > 0U);
    BOOST_TEST(queue.GetStatistics().memoryBytes <= 28 * events);
}

BOOST_AUTO_TEST_CASE(RemovalsKeepTenMillionEventsUnder28BytesEach)
{
    const size_t events = 10000000;
    std::vector<Key> timers(events / 200);
    for (Key& timer : timers)
    {
        timer = Insert(Uniform(SECOND)());
        Fill(199, Uniform(SECOND));
    }
    std::for_each(timers.begin(), timers.end(), [this](const Key& timer) { Remove(timer); });
    BOOST_TEST(queue.GetStatistics().memoryBytes <= 28 * queue.Size());
}

BOOST_AUTO_TEST_CASE(MemoryGoesBackAsTheQueueDrains)
{
    Fill(1000000, Uniform(SECOND));
    DrainTo(1000);
    BOOST_TEST(queue.GetStatistics().memoryBytes <= 2000000U);
    DrainTo(0);
    BOOST_TEST(queue.GetStatistics().memoryBytes <= 16384U);
}

BOOST_AUTO_TEST_CASE(TheNurseryOfATinyQueueGoesBack)
{
    Fill(130, Constant(1));
    for (int step = 0; step < 1000; ++step)
    {
        Remove(Insert(5));
    }
    BOOST_TEST(queue.GetStatistics().memoryBytes > 16384U);
    DrainTo(0);
    BOOST_TEST(queue.GetStatistics().memoryBytes <= 16384U);
}

BOOST_AUTO_TEST_CASE(MemoryGoesBackAfterRemovals)
{
    std::vector<Key> timers(100000);
    std::generate(timers.begin(), timers.end(), [&] { return Insert(Uniform(SECOND)()); });
    std::for_each(timers.begin(), timers.end(), [this](const Key& timer) { Remove(timer); });
    BOOST_TEST(queue.GetStatistics().memoryBytes <= 16384U);
}

BOOST_AUTO_TEST_SUITE_END()
