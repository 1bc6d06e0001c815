// SPDX-License-Identifier: GPL-2.0-only

#include "exercise.h"

#include <boost/test/unit_test.hpp>

using namespace ns3;
using namespace ns3::fastcalendar;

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

BOOST_AUTO_TEST_CASE(WavesThatAreMostlyRemovedTakeUnder28BytesEach)
{
    std::vector<Key> timers(1000000);
    uint64_t peak = 0;
    for (int wave = 0; wave < 2; ++wave)
    {
        std::generate(timers.begin(), timers.end(), [&] { return Insert(Exponential(SECOND)()); });
        std::shuffle(timers.begin(), timers.end(), random);
        for (size_t i = 0; i < timers.size() / 25 * 24; ++i)
        {
            Remove(timers[i]);
            peak = i % 20000 == 0 ? std::max(peak, queue.GetStatistics().memoryBytes) : peak;
        }
        DrainTo(0);
    }
    BOOST_TEST(peak < 28 * timers.size());
}

BOOST_AUTO_TEST_CASE(MemoryGoesBackAsTheQueueDrains)
{
    Fill(1000000, Uniform(SECOND));
    DrainTo(1000);
    BOOST_TEST(queue.GetStatistics().memoryBytes <= 2000000U);
    DrainTo(0);
    BOOST_TEST(queue.GetStatistics().memoryBytes <= 16384U);
}

BOOST_AUTO_TEST_CASE(TheTimerTableOfATinyQueueGoesBack)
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
