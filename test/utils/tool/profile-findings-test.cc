// SPDX-License-Identifier: GPL-2.0-only

// What the profiler concludes from given facts.

#include "../../../utils/tool/profile/report.h"
#include "../../../utils/tool/support/schedulers.h"
#include "../shell.h"

using namespace ns3::fastcalendar;

namespace
{

constexpr uint64_t SECOND = 1'000'000'000; ///< In ticks and in steps.

/// A run that was interrupted at 2 s of 10, after 20 s in events.
struct Facts : ProfileFacts
{
    Facts()
    {
        names = {"other types", "Send"};
        profile->types.count = 2;
        profile->work = Send().work = {1000, 20 * SECOND};
        Send().pending = 1;
        Send().lastTurn = 1000;
        profile->timeline.Add({});
        profile->now = 2 * SECOND;
        stopAt = 10 * SECOND;
        profile->lastEventAt = seenAt = 100 * SECOND;
        unfinished = true;
    }

    EventTypeProfile& Send()
    {
        return profile->types.items[1];
    }

    void EnterSend(uint64_t ticksAgo)
    {
        profile->running = Send().running = 1;
        Send().startedAt = seenAt - ticksAgo;
    }

    /// Five stages of a simulated second and 100 events each, which take these wall seconds.
    void SetStages(const std::array<uint64_t, 5>& seconds)
    {
        constexpr size_t POINTS = TIMELINE_POINTS / STAGES;
        profile->timeline.count = seconds.size() * POINTS;
        Work work{};
        for (size_t i = 0; i < seconds.size(); ++i)
        {
            profile->timeline.items[i * POINTS] = {i * SECOND, 0, 0, work};
            Send().stages[i] = work;
            work = {work.events + 100, work.ticks + seconds[i] * SECOND};
        }
        profile->work = Send().work = work;
        profile->now = seconds.size() * SECOND;
    }

    Trouble::Kind Kind() const
    {
        return FindTrouble(*this).kind;
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(ProfileFindings, Facts)

BOOST_AUTO_TEST_CASE(ASlowRunHasItsTimeLeft)
{
    BOOST_TEST(
        Contains(TroubleInFull(*this, FindTrouble(*this)), "2 s of 10 s, with about 80 s left"));
    stopAt = 0;
    BOOST_TEST(Kind() == Trouble::NO_STOP);
    // The program has gone on to other work.
    profile->lastEventAt -= 10 * SECOND;
    BOOST_TEST(Kind() == Trouble::NONE);
}

BOOST_AUTO_TEST_CASE(ALongEventIsStuckOnlyIfItsKindNeverTookSoLong)
{
    EnterSend(SECOND / 2);
    BOOST_TEST(Kind() == Trouble::SLOW);
    EnterSend(12 * SECOND);
    BOOST_TEST(TroubleInBrief(FindTrouble(*this)) == "Inside Send for 12 s, at 0 s");
    Send().longestTicks = 10 * SECOND;
    BOOST_TEST(Kind() == Trouble::SLOW);
    unfinished = false;
    BOOST_TEST(Kind() == Trouble::NONE);
}

BOOST_AUTO_TEST_CASE(ALoopIsBlamedForTheCrashThatItCauses)
{
    profile->chain = {2 * SECOND, {500, SECOND / 2}};
    BOOST_TEST(Kind() == Trouble::SLOW);
    crashed = true;
    EnterSend(0);
    BOOST_TEST(Kind() == Trouble::CRASHED);
    profile->chain.work.ticks = 5 * SECOND;
    BOOST_TEST(TroubleInBrief(FindTrouble(*this)) == "The clock has stopped at 2 s: Send");
}

BOOST_AUTO_TEST_CASE(OnlyASteadyRiseIsGrowth)
{
    const std::map<std::array<uint64_t, 5>, bool> runs{
        {{1, 2, 3, 4, 5}, true},  {{3, 3, 3, 3, 3}, false}, {{1, 5, 5, 5, 5}, false},
        {{1, 1, 1, 1, 5}, false}, {{1, 9, 3, 4, 5}, false}, {{5, 4, 3, 2, 1}, false}};
    for (const auto& [seconds, rises] : runs)
    {
        SetStages(seconds);
        BOOST_TEST(Slowdown(*this).has_value() == rises);
        BOOST_TEST(CostRise(*this, {1}).has_value() == rises);
    }
}

BOOST_AUTO_TEST_CASE(OnlyAGrowingQueueExplainsGrowingMemory)
{
    profile->timeline.items[0] = {0, 1'000'000, 200'000'000, {}};
    profile->timeline.Add({SECOND, 1'000'000, 400'000'000, {}});
    BOOST_TEST((WeighMemory(*this).grows && !WeighMemory(*this).queueExplains));
    profile->timeline.items[1].pending = 3'000'000;
    BOOST_TEST(WeighMemory(*this).queueExplains);
}

BOOST_AUTO_TEST_CASE(TheEstimateAddsTheReplaysSaving)
{
    replay.emplace();
    for (const auto& [scheduler, nanoseconds] : {std::pair(OURS, 10.0), std::pair(MAP, 110.0)})
    {
        replay->scores.emplace_back().scheduler = scheduler;
        replay->scores.back().nanoseconds = {nanoseconds};
    }
    profile->inserted = 10'000'000;
    profile->cpuSeconds = 2;
    const auto estimate = Diagnose(*this).estimate.value();
    BOOST_TEST((1 < estimate.low && estimate.low < 1.5 && 1.5 < estimate.high));
    BOOST_TEST((estimate.low < estimate.speedUp && estimate.speedUp < estimate.high));
    stopAt = 0;
    BOOST_TEST(!Diagnose(*this).estimate);
}

BOOST_AUTO_TEST_CASE(ThePoissonRowHasTheSameMean)
{
    profile->health.occupancy = {30, 50, 20};
    profile->health.inBuckets = 100;
    const auto ranges = Diagnose(*this).occupancy;
    BOOST_TEST_REQUIRE(ranges.size() == 3);
    BOOST_TEST((ranges[2].from == 2 && ranges[2].to == 3));
    BOOST_TEST(ranges[0].poisson == 100 / M_E, boost::test_tools::tolerance(1e-9));
    BOOST_TEST(ranges[2].poisson == 100 / M_E * (1.0 / 2 + 1.0 / 6),
               boost::test_tools::tolerance(1e-9));
}

BOOST_AUTO_TEST_CASE(UidsNearTheirEndGetAWarning)
{
    profile->highestUid = HIGHEST_UID / 10 * 9;
    BOOST_TEST(Contains(Warnings(*this, Diagnose(*this)).at(0), "uids reached 90%"));
}

BOOST_AUTO_TEST_SUITE_END()
