// SPDX-License-Identifier: GPL-2.0-only

// Each suite here fails if its mechanism is taken out.

#include "../differential.h"
#include "../exercise.h"

#include <boost/test/unit_test.hpp>

using namespace ns3;
using namespace ns3::fastcalendar;

BOOST_FIXTURE_TEST_SUITE(Resizing, Exercise)

BOOST_AUTO_TEST_CASE(BucketsFollowThePopulationUpAndDown)
{
    const auto bucketsAt = [this](size_t population) {
        Fill(population - std::min(population, queue.Size()), Exponential(1e9));
        DrainTo(population);
        Hold(50000, Exponential(1e9));
        return queue.GetStatistics().buckets;
    };
    const uint64_t small = bucketsAt(200);
    const uint64_t large = bucketsAt(200000);
    BOOST_TEST(large >= 8 * small);
    const uint64_t releases = queue.GetStatistics().releases;
    BOOST_TEST(bucketsAt(7000) <= large / 2);
    BOOST_TEST(queue.GetStatistics().releases == releases);
}

BOOST_AUTO_TEST_CASE(APopulationThatWaversCausesNoResize)
{
    Fill(8192, Exponential(1e9));
    Hold(50000, Exponential(1e9));
    const uint64_t resizes = queue.GetStatistics().Resizes();
    for (int swing = 0; swing < 20; ++swing)
    {
        DrainTo(7000);
        Hold(5000, Exponential(1e9));
        Fill(3000, Exponential(1e9));
        Hold(5000, Exponential(1e9));
    }
    BOOST_TEST(queue.GetStatistics().Resizes() == resizes);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(SampledWidth, Exercise)

BOOST_AUTO_TEST_CASE(WidthFollowsTheDelaysAtAConstantPopulation)
{
    // Too many for the wheel, which would leave the calendar idle.
    Fill(100000, Exponential(1e7));
    const auto widthAt = [this](double mean) {
        Hold(1000000, Exponential(mean));
        return static_cast<double>(queue.GetStatistics().width);
    };
    const double narrow = widthAt(1e7);
    const double wide = widthAt(1e13);
    BOOST_TEST(wide / narrow > 1e6 / 4);
    BOOST_TEST(wide / narrow < 1e6 * 4);
    // No year ends from here on, so only the drift in cost can bring a new estimate.
    BOOST_TEST(widthAt(1e11) < wide / 10);
}

BOOST_AUTO_TEST_CASE(OutliersAndTiesDoNotSetTheWidth)
{
    const auto widthBits = [](const std::function<uint64_t(uint64_t)>& gap) {
        WidthSample sample;
        uint64_t ts = 0;
        for (uint64_t i = 1; !sample.IsComplete(); ++i)
        {
            sample.Mark(i, ts += gap(i));
        }
        return static_cast<int>(sample.Choose({0, 40}, 1000, 0).widthBits);
    };
    const int even = widthBits([](uint64_t) { return 1000; });
    BOOST_TEST(even < 20);
    BOOST_TEST(widthBits([](uint64_t i) { return i % 8 == 0 ? uint64_t{1} << 60 : 1000; }) == even);
    BOOST_TEST(std::abs(widthBits([](uint64_t i) { return i % 2 * 2000; }) - even) <= 1);
    BOOST_TEST(widthBits([](uint64_t) { return 0; }) == 40);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(Prevtop)

BOOST_AUTO_TEST_CASE(YearsStayExactUpToTheLastTick)
{
    Differential queue;
    std::mt19937_64 random(1);
    const uint64_t longestDelay = 1000003;
    for (int i = 0; i < 3000; ++i)
    {
        queue.Insert(LAST_TICK - 500 * longestDelay + random() % longestDelay);
    }
    for (uint64_t step = 0, now = 0; now < LAST_TICK - longestDelay / 2; ++step)
    {
        now = queue.Pop();
        queue.Insert(SaturatingAdd(now, random() % longestDelay));
        if (step % 512 == 0)
        {
            queue.Check();
        }
    }
    // Early timestamps are just past the top, to arithmetic that overflows.
    for (int i = 0; i < 3000; ++i)
    {
        queue.Insert(random() % longestDelay);
    }
    queue.Check();
    BOOST_TEST(queue.Statistics().yearWraps > 20U);
    BOOST_TEST(queue.Statistics().saturations > 0U);
    queue.Drain();
}

BOOST_AUTO_TEST_SUITE_END()
