// SPDX-License-Identifier: GPL-2.0-only

#include "exercise.h"

#include <boost/test/unit_test.hpp>

using namespace ns3;
using namespace ns3::fastcalendar;

namespace
{

using Uids = std::vector<uint64_t>;

/// 512 slots of 16 ticks: a half is 4,096 ticks.
struct SmallWheel
{
    void Insert(uint64_t ts, Uid uid)
    {
        BOOST_REQUIRE(wheel.Insert({nullptr, ts, uid, 0}));
        wheel.CheckInvariants(LastKeyAt(wheel.Top()));
    }

    Uids PopAll()
    {
        Uids uids;
        while (!wheel.Empty())
        {
            uids.push_back(wheel.Pop().uid);
            wheel.Turn();
            wheel.CheckInvariants(LastKeyAt(wheel.Top()));
        }
        return uids;
    }

    static constexpr Geometry GEOMETRY{9, 4};
    QueueContext context;
    WheelFront wheel{&context};
};

/// Reviews a wheel after each thousand events, with the work that a test makes up for them.
struct Sizing
{
    Sizing()
    {
        sizing.Start(effort, 1 << 13);
    }

    bool Pass(uint64_t searches, uint64_t refills)
    {
        effort.events += 1000;
        effort.work.surprises += searches;
        effort.work.refills += refills;
        return sizing.Review(effort);
    }

    Effort effort{0, 20, 0, {}};
    WheelSizing sizing;
};

} // namespace

BOOST_AUTO_TEST_SUITE(Wheel)

BOOST_FIXTURE_TEST_CASE(ATurnReusesTheHalfThatHasPassed, SmallWheel)
{
    wheel.Start(GEOMETRY, 100);
    BOOST_TEST(wheel.Top() == 8191U);
    Insert(8191, 3);
    Insert(4096, 2);
    Insert(4095, 1);
    wheel.Pop();
    BOOST_TEST(!wheel.Turn());
    BOOST_TEST(!wheel.CanPopQuickly());
    wheel.Pop();
    BOOST_TEST(wheel.Turn());
    BOOST_TEST(wheel.Top() == 12287U);
    Insert(12287, 5);
    Insert(8192 + 100, 4);
    BOOST_TEST((PopAll() == Uids{3, 4, 5}));
}

BOOST_FIXTURE_TEST_CASE(AnEventMayTieWithTheHeadButNotPrecedeIt, SmallWheel)
{
    wheel.Start(GEOMETRY, 0);
    Insert(50, 9);
    wheel.Pop();
    BOOST_TEST(!wheel.Insert({nullptr, 49, 10, 0}));
    Insert(50, 4);
    Insert(50, 12);
    Insert(50, 2);
    BOOST_TEST((PopAll() == Uids{2, 4, 12}));
}

BOOST_FIXTURE_TEST_CASE(TheLastKeyIsAnOrdinaryEvent, SmallWheel)
{
    wheel.Start(GEOMETRY, LAST_TICK - 5);
    BOOST_TEST(wheel.Top() == LAST_TICK);
    BOOST_TEST(!wheel.Remove(LastKeyAt(LAST_TICK)));
    Insert(LAST_TICK, LAST_UID);
    Insert(LAST_TICK, 1);
    BOOST_TEST(wheel.Remove(LastKeyAt(LAST_TICK)));
    Insert(LAST_TICK, LAST_UID);
    BOOST_TEST((PopAll() == Uids{1, LAST_UID}));
}

BOOST_FIXTURE_TEST_CASE(SlotsFollowTheWaste, Sizing)
{
    BOOST_TEST(sizing.Wanted().widthBits == 10U);
    Pass(0, 1);
    BOOST_TEST(sizing.Wanted().widthBits == 10U);
    Pass(0, 100);
    BOOST_TEST(sizing.Wanted().widthBits == 11U);
    const unsigned slotBits = sizing.Wanted().bucketBits;
    Pass(1000, 100);
    BOOST_TEST(sizing.Wanted().widthBits == 11U);
    BOOST_TEST(sizing.Wanted().bucketBits == slotBits + 1);
    Pass(1000, 0);
    BOOST_TEST(sizing.Wanted().widthBits == 10U);
}

BOOST_FIXTURE_TEST_CASE(AWidthThatIsFarWorseIsSeldomTriedAgain, Sizing)
{
    int passesTooWide = 0;
    for (int pass = 0; pass < 1000; ++pass)
    {
        const bool tooWide = sizing.Wanted().widthBits > 10;
        passesTooWide += tooWide ? 1 : 0;
        Pass(tooWide ? 20000 : 0, 20);
    }
    BOOST_TEST(passesTooWide > 0);
    BOOST_TEST(passesTooWide < 20);
}

BOOST_FIXTURE_TEST_CASE(SearchesThatNoWidthAvoidsAreHopeless, Sizing)
{
    for (int pass = 0; pass < 10; ++pass)
    {
        BOOST_TEST(Pass(20000, 0));
    }
    BOOST_TEST(!Pass(20000, 0));
}

BOOST_FIXTURE_TEST_CASE(ASmallQueueThatOftenEmptiesKeepsItsWheel, Exercise)
{
    for (int round = 0; round < 10000; ++round)
    {
        Fill(30, Uniform(SECOND));
        DrainTo(0);
    }
    BOOST_TEST((queue.GetMode() == Mode::WHEEL));
    BOOST_TEST(queue.GetStatistics().releases < 2000U);
}

BOOST_AUTO_TEST_SUITE_END()
