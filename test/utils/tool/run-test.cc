// SPDX-License-Identifier: GPL-2.0-only

#include "../shell.h"

using namespace ns3::fastcalendar;

BOOST_FIXTURE_TEST_SUITE(RunVerb, Shell)

BOOST_AUTO_TEST_CASE(NamesTheSchedulerItsVersionAndTheEvents)
{
    BOOST_TEST(Run("fast-calendar run -- subject --events=1234") == 0);
    const std::string said = err;
    Run("fast-calendar --version | cut -d' ' -f2 | tr -d '\n'");
    BOOST_TEST(said == "count 1234\nfast-calendar: ns3::FastCalendarScheduler " + out +
                           " handled 1,234 events\n");
}

BOOST_AUTO_TEST_CASE(CountsEventsInEveryKindOfProgram)
{
    const std::map<std::string, std::string> programs{{"subject --do=no-destroy", "1,000"},
                                                      {"subject --do=twice", "2,000"},
                                                      {"subject --do=fork", "3,000"},
                                                      {"subject-linked", "1,000"},
                                                      {"sh -c 'subject; env subject'", "2,000"}};
    for (const auto& [program, events] : programs)
    {
        Run("fast-calendar run -- " + program);
        BOOST_TEST(Contains(err, " handled " + events + " events\n"));
    }
}

BOOST_AUTO_TEST_CASE(PassesArgumentsStreamsAndStatusThrough)
{
    BOOST_TEST(
        Run(R"(echo 77 | fast-calendar run -- sh -c 'subject --do=read; printf "%s|" "$@"; exit 9' - 'a b' '' -- '$x')") ==
        9);
    BOOST_TEST(out == "a b||--|$x|");
    BOOST_TEST(Contains(err, "handled 77 events"));
    BOOST_TEST(Run("fast-calendar run -- subject --do=crash") == 128 + SIGABRT);
    BOOST_TEST(Contains(err, "handled 1,000 events"));
}

BOOST_AUTO_TEST_CASE(PassesSignalsOn)
{
    BOOST_TEST(
        Run(R"(fast-calendar run -- sh -c 'trap "exit 42" TERM; touch ready; while :; do sleep 0.05; done' &
                      until [ -e ready ]; do sleep 0.05; done; kill $!; wait $!)") == 42);
}

BOOST_AUTO_TEST_CASE(KeepsTheUsersEnvironment)
{
    Run("NS_GLOBAL_VALUE=RngRun=5 LD_PRELOAD=$WRONG fast-calendar run --scheduler SwapsTies -- sh "
        "-c 'subject; echo $NS_GLOBAL_VALUE'");
    BOOST_TEST(out == "RngRun=5\n");
    BOOST_TEST(Contains(err, "SwapsTies handled 1,000 events"));
}

BOOST_AUTO_TEST_CASE(SaysLoudlyWhyItHandledNoEvents)
{
    const std::map<std::string, std::string> programs{
        {"true", "not an ns-3 program"},
        {"subject --do=nothing", "ran no event"},
        {"subject --SchedulerType=ns3::MapScheduler", "replaced the scheduler"},
        {"subject --do=set-scheduler", "replaced the scheduler"},
        {"static-ns3", "has ns-3 linked statically"}};
    for (const auto& [program, cause] : programs)
    {
        BOOST_TEST(Run("fast-calendar run -- " + program) == 0);
        BOOST_TEST(Contains(err, "handled NO events"));
        BOOST_TEST(Contains(err, cause));
    }
}

BOOST_AUTO_TEST_CASE(ErrorsNameTheirCause)
{
    const std::vector<std::tuple<std::string, int, std::string>> errors{
        {"-- ./missing", 127, "cannot run ./missing: No such file"},
        {"-- /", 126, "cannot run /"},
        {"--scheduler ns3::Nope -- subject", 125, "unknown TypeId ns3::Nope"},
        {"--scheduler ns3::Object -- subject", 125, "ns3::Object is not a scheduler"},
        {"-- other-ns3", 125, "built for another ns-3"},
        {"subject", 125, "after --"},
        {"", 125, "after --"}};
    for (const char* verb : {"fast-calendar run ", "fast-calendar validate "})
    {
        for (const auto& [arguments, status, cause] : errors)
        {
            BOOST_TEST(Run(verb + arguments) == status);
            BOOST_TEST(Contains(err, cause));
        }
    }
}

BOOST_AUTO_TEST_CASE(CtrlCLeavesNoChildOrFile)
{
    for (const std::string verb : {"run", "validate", "compare", "profile"})
    {
        BOOST_TEST(Run("set -m; rm -f pid; fast-calendar " + verb +
                       R"( -- sh -c 'setsid subject --do=forever --file=pid & wait' &
                       until [ -s pid ]; do sleep 0.05; done; sleep 0.2; kill -INT $!; wait $!; status=$?
                       if kill $(cat pid); then exit 1; fi; exit $status)") == 128 + SIGINT);
    }
}

BOOST_AUTO_TEST_SUITE_END()
