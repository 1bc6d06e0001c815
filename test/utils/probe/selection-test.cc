// SPDX-License-Identifier: GPL-2.0-only

#include "../shell.h"

using namespace ns3::fastcalendar;

BOOST_FIXTURE_TEST_SUITE(Selection, Shell)

BOOST_AUTO_TEST_CASE(EveryWayRunsItLinkedOrPreloaded)
{
    const std::string ours = "ns3::FastCalendarScheduler\n";
    const std::string environment =
        "NS_GLOBAL_VALUE='RngRun=2;SchedulerType=ns3::FastCalendarScheduler' ";
    const std::vector<std::array<std::string, 3>> ways{
        {"", "--do=say", "ns3::MapScheduler\n"},
        {"", "--do=say --SchedulerType=ns3::FastCalendarScheduler", ours},
        {"", "--do=bind", ours},
        {"", "--do=set-global", ours},
        {"", "--do=config-store --file=store", ours},
        {"", "--do=set-scheduler", ours},
        {"", "--do=switch", ours + "ns3::HeapScheduler\n"},
        {environment, "--do=reset", ours + ours},
        {environment, "--do=say --SchedulerType=ns3::HeapScheduler", "ns3::HeapScheduler\n"},
        {"NS_GLOBAL_VALUE=SchedulerType=ns3::HeapScheduler ", "--do=say", "ns3::HeapScheduler\n"}};
    Run(R"(echo 'global SchedulerType "ns3::FastCalendarScheduler"' >store)");
    for (const char* program : {"subject-linked ", "LD_PRELOAD=$LIBRARY subject "})
    {
        for (const auto& [prefix, arguments, expected] : ways)
        {
            Run(std::string(prefix).append(program).append(arguments));
            BOOST_TEST(out == expected);
        }
    }
}

BOOST_AUTO_TEST_CASE(EveryWayTakesOverASimulatorThatExists)
{
    const std::string option = " --SchedulerType=ns3::FastCalendarScheduler";
    const std::string heap = " --SchedulerType=ns3::HeapScheduler";
    const std::string environment = "NS_GLOBAL_VALUE=SchedulerType=ns3::FastCalendarScheduler ";
    const std::vector<std::array<std::string, 3>> ways{
        {"", "--do=say", "Map"},
        {"", "--do=say" + heap, "Map"}, // As without us.
        {"", "--do=say" + option, "FastCalendar"},
        {"", "--do=bind", "FastCalendar"},
        {"", "--do=set-global", "FastCalendar"},
        {"", "--do=config-store --file=store", "FastCalendar"},
        {environment, "--do=say", "FastCalendar"},
        {environment, "--do=say" + heap, "Heap"}};
    Run(R"(echo 'global SchedulerType "ns3::FastCalendarScheduler"' >store)");
    // A preloaded library is initialised last, so ours comes once after the simulator, once before.
    for (const char* program : {"LD_PRELOAD=$LIBRARY subject-early ",
                                "LD_PRELOAD=${LIBRARY%/*}/libearly-simulator.so subject-linked "})
    {
        for (const auto& [prefix, arguments, expected] : ways)
        {
            Run(std::string(prefix).append(program).append(arguments));
            BOOST_TEST(out == "early\nns3::" + expected + "Scheduler\n");
        }
    }
}

BOOST_AUTO_TEST_CASE(NeverMakesTheSimulator)
{
    // Had selecting made it, the choice of an engine would come too late.
    for (const char* prefix :
         {"", "NS_GLOBAL_VALUE=SchedulerType=ns3::FastCalendarScheduler ", "fast-calendar run -- "})
    {
        Run(std::string(prefix) +
            "subject-linked --do=say-engine --SchedulerType=ns3::FastCalendarScheduler "
            "--SimulatorImplementationType=ns3::RealtimeSimulatorImpl");
        BOOST_TEST(out == "ns3::RealtimeSimulatorImpl");
    }
}

BOOST_AUTO_TEST_SUITE_END()
