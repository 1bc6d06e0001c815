// SPDX-License-Identifier: GPL-2.0-only

#include "../../../../model/queue/calendar/ring.h"
#include "../../../../model/queue/calendar/sort.h"

#include <boost/test/unit_test.hpp>
#include <random>

using namespace ns3;
using namespace ns3::fastcalendar;

BOOST_AUTO_TEST_SUITE(Parts)

BOOST_AUTO_TEST_CASE(RingEndsAtTheLastTick)
{
    Ring ring({4, 4}, LAST_TICK);
    ring.SlideTo(LAST_TICK - 20);
    BOOST_TEST(ring.Start() == LAST_TICK - 31);
    BOOST_TEST(ring.Horizon() == LAST_TICK);
    BOOST_TEST(!ring.Reaches(0));
    BOOST_TEST(!ring.Reaches(LAST_TICK - 32));
    BOOST_TEST(ring.TopOf(ring.IndexAt(LAST_TICK)).ts == LAST_TICK);
}

BOOST_AUTO_TEST_CASE(SortAgreesWithTheStandardLibrary)
{
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 3000; ++trial)
    {
        std::vector<Entry> entries(trial % 50 == 0 ? LONGEST_SORT : random() % 300);
        const uint64_t outlierMask = LowMask(random() % 65);
        const uint64_t mask = LowMask(random() % 65);
        for (Entry& entry : entries)
        {
            const uint64_t bits = random();
            entry = {nullptr, bits & (random() % 16 == 0 ? outlierMask : mask),
                     static_cast<Uid>(random()), 0};
        }
        std::vector<Entry> expected = entries;
        std::sort(expected.begin(), expected.end(), Before<Entry, Entry>);
        std::vector<Entry> spare(entries.size());
        QueueWork work;
        const Entry* sorted = Sort(entries.data(), spare.data(), entries.size(), work);
        BOOST_TEST_INFO("trial " << trial);
        BOOST_REQUIRE(std::equal(expected.begin(), expected.end(), sorted, SameKey<Entry, Entry>));
    }
}

BOOST_AUTO_TEST_SUITE_END()
