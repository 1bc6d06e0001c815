// SPDX-License-Identifier: GPL-2.0-only

// The probe must get into every kind of program, whichever verb asks.

#include "../shell.h"

using namespace ns3::fastcalendar;

namespace
{

struct Verbs : Shell
{
    /// Each verb must see exactly this many events, under the scheduler that it was asked for.
    void ExpectEveryVerbToSee(const std::string& program, uint64_t events)
    {
        BOOST_TEST_CONTEXT(program)
        {
            BOOST_TEST(Run("fast-calendar run --scheduler ns3::ListScheduler -- " + program) == 0);
            err.erase(std::remove(err.begin(), err.end(), ','), err.end());
            BOOST_TEST(Contains(err, "ns3::ListScheduler handled " + std::to_string(events) + " "));

            BOOST_TEST(Run("fast-calendar validate --lockstep --json v.json -- " + program) == 0);
            BOOST_TEST(FileAsJson("v.json").at("events") == events);

            BOOST_TEST(Run("fast-calendar profile --json p.json -- " + program) == 0);
            BOOST_TEST(FileAsJson("p.json").at("executed") == events);

            BOOST_TEST(Run("fast-calendar compare --repeats 2 --cutoff 1000 --scheduler "
                           "ns3::MapScheduler --json c.json -- " +
                           program) == 0);
            const nlohmann::json schedulers = FileAsJson("c.json").at("schedulers");
            BOOST_TEST(schedulers.size() == 2U);
            for (const auto& scheduler : schedulers)
            {
                BOOST_TEST(scheduler.at("events") == events);
            }
        }
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(Install, Verbs)

BOOST_AUTO_TEST_CASE(TakesOverASimulatorThatALibraryMade)
{
    ExpectEveryVerbToSee("subject-early", 1001);
    BOOST_TEST(Run("fast-calendar run --scheduler ns3::OwnScheduler -- subject-early") == 0);
    BOOST_TEST(Contains(err, "ns3::OwnScheduler handled 1,001 events"));
}

BOOST_AUTO_TEST_CASE(StaysWhenTheProgramSelectsOurs)
{
    ExpectEveryVerbToSee("subject-linked --SchedulerType=ns3::FastCalendarScheduler", 1000);
    ExpectEveryVerbToSee("env NS_GLOBAL_VALUE=SchedulerType=ns3::FastCalendarScheduler "
                         "subject-early",
                         1001);
    ExpectEveryVerbToSee("subject-linked --do=set-scheduler", 1);
}

BOOST_AUTO_TEST_CASE(EntersAProgramThatLoadsNs3Late)
{
    ExpectEveryVerbToSee("late-host ${LIBRARY%/*}/libsubject-late.so", 1000);
    // Only the host's own RUNPATH leads to this name, so the loader must not stand between them.
    ExpectEveryVerbToSee("late-host libsubject-late.so", 1000);
    BOOST_TEST(Run("fast-calendar run -- late-host ./absent.so") == 1);
    BOOST_TEST(Contains(err, "./absent.so: cannot open"));
}

BOOST_AUTO_TEST_CASE(AddsUpTheSchedulersOfAThreadedEngine)
{
    Run("threaded-engine");
    const std::string underMap = out;
    Run("LD_PRELOAD=$LIBRARY threaded-engine --SchedulerType=ns3::FastCalendarScheduler");
    BOOST_TEST(out == underMap);
    ExpectEveryVerbToSee("threaded-engine", std::stoull(underMap));
}

BOOST_AUTO_TEST_SUITE_END()
