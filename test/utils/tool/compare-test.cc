// SPDX-License-Identifier: GPL-2.0-only

#include "../shell.h"

using namespace ns3::fastcalendar;

namespace
{

/// With a cut-off that a busy machine does not reach.
const std::string WITH_MAP = "fast-calendar compare --repeats 2 --cutoff 1000 --scheduler "
                             "ns3::MapScheduler --json out.json ";

} // namespace

BOOST_FIXTURE_TEST_SUITE(Compare, Shell)

BOOST_AUTO_TEST_CASE(TimesEachSchedulerAndProvesItWasUsed)
{
    BOOST_TEST(Run("fast-calendar compare --repeats 2 --cutoff 1000 --json out.json --plot "
                   "plot.png -- subject") == 0);
    const nlohmann::json schedulers = FileAsJson("out.json")["schedulers"];
    BOOST_TEST(schedulers.size() == 5U);
    for (const auto& scheduler : schedulers)
    {
        BOOST_TEST((scheduler["events"] == 1000 && scheduler["wallSeconds"].size() == 2));
    }
    BOOST_TEST(FileAsJson("out.json").contains("provenance"));
    BOOST_TEST(Contains(out, "Simulator::Run is not timed by itself, since that takes 10,000"));
    BOOST_TEST(File("plot.png").substr(1, 3) == "PNG");
    BOOST_TEST(Run("fast-calendar compare -- subject --do=switch") == 125);
    BOOST_TEST(Contains(err, "replaced the scheduler"));
}

BOOST_AUTO_TEST_CASE(EveryColumnCoversAllTheRunsOfAScript)
{
    // Collapses sleeps 1 ms in each insert, so each of the six spends at least 0.25 s on events.
    BOOST_TEST(Run("LD_PRELOAD=$WRONG fast-calendar compare --repeats 2 --cutoff 1000 --scheduler "
                   "Collapses --json -- sh -c 'for i in 1 2 3 4 5 6; do subject --events=600 & "
                   "done; wait'") == 0);
    const nlohmann::json slow = OutAsJson()["schedulers"]["Collapses"];
    BOOST_TEST(slow["events"] == 3600);
    BOOST_TEST(slow["runSeconds"][0] > 6 * 0.25);
}

BOOST_AUTO_TEST_CASE(ARunThatFailsBehindAScriptIsNotTimed)
{
    BOOST_TEST(Run(WITH_MAP + "-- sh -c 'subject --do=crash; subject'") == 125);
    BOOST_TEST(Contains(err, "a simulation fails"));
}

BOOST_AUTO_TEST_CASE(LeavesTheFilesOfOnePlainRun)
{
    BOOST_TEST(Run("echo old >all.csv; " + WITH_MAP + "-- sh -c 'subject; echo new >>all.csv'") ==
               0);
    BOOST_TEST(File("all.csv") == "old\nnew\n");
    BOOST_TEST(Run(WITH_MAP + "--parameter-list n 1,2 -- sh -c 'subject; echo {n} >>all.csv'") ==
               0);
    BOOST_TEST(File("all.csv") == "old\nnew\n1\n2\n");
}

BOOST_AUTO_TEST_CASE(TimesEachValueAndPassesItAsItIs)
{
    BOOST_TEST(
        Run(WITH_MAP + "--parameter-list n 3000,2000 --plot p.pdf -- subject --events={n}") == 0);
    const nlohmann::json values = FileAsJson("out.json")["values"];
    BOOST_TEST(values.size() == 2U);
    BOOST_TEST(values[0]["value"] == "3000");
    BOOST_TEST(values[1]["schedulers"]["ns3::MapScheduler"]["events"] == 2000);
    BOOST_TEST(File("p.pdf").substr(0, 4) == "%PDF");

    BOOST_TEST(
        Run(WITH_MAP +
            R"(--parameter-list n '-a  b\,c,`touch x`,{n}%s"' --plot p.svg --title '$(touch x) `touch x` a_b' -- sh -c 'subject; echo "$0" >>seen' {n})") ==
        0);
    BOOST_TEST(File("seen") == "-a  b,c\n`touch x`\n{n}%s\"\n");
    BOOST_TEST(Contains(File("p.svg"), "$(touch x) `touch x` a_b"));
    BOOST_TEST(Contains(File("p.svg"), "{n}%s"));
    BOOST_TEST(Run("test -e x") == 1);

    BOOST_TEST(Run(WITH_MAP + "--parameter-list n 1,2 -- subject --events={m}") == 125);
    BOOST_TEST(Contains(err, "needs {n} in the program's arguments"));
}

BOOST_AUTO_TEST_CASE(EveryValueGetsTheSameInput)
{
    for (const std::string input : {"echo 700 | ", "echo 700 >in; <in "})
    {
        BOOST_TEST(Run(input + WITH_MAP +
                       "--parameter-list n 1,2,3 -- sh -c 'subject --events=$(cat){n}'") == 0);
        const nlohmann::json last = FileAsJson("out.json")["values"][2];
        BOOST_TEST(last["schedulers"]["ns3::MapScheduler"]["events"] == 7003);
    }
}

BOOST_AUTO_TEST_CASE(ASchedulerThatIsCutOffIsNotTriedAtLargerValues)
{
    BOOST_TEST(Run("LD_PRELOAD=$WRONG fast-calendar compare --repeats 2 --cutoff 1 --scheduler "
                   "Collapses --parameter-list n 200000,300000 --json out.json --plot p.svg -- "
                   "subject --events={n}") == 0);
    BOOST_TEST(Contains(out, "cut off: over"));
    BOOST_TEST(Contains(out, "not tried: cut off at 200000"));
    const nlohmann::json values = FileAsJson("out.json")["values"];
    BOOST_TEST(values[0]["schedulers"]["Collapses"]["cutOff"] == true);
    BOOST_TEST(values[1]["schedulers"]["Collapses"]["skipped"] == true);
}

BOOST_AUTO_TEST_CASE(AnInterruptOrAFailureKeepsTheFinishedValues)
{
    for (const auto& [second, status] : std::map<std::string, int>{
             {"kill -TERM $TOOL; sleep 100", 128 + SIGTERM}, {"exit 3", 125}})
    {
        std::string line = "rm -f out.json p.svg; (export TOOL=$BASHPID; exec " + WITH_MAP;
        line += "--plot p.svg --parameter-list n 'true," + second;
        BOOST_TEST(Run(line + ",true' -- sh -c 'subject; {n}'); exit $?") == status);
        BOOST_TEST(Contains(out, "1 of 3 values are finished"));
        BOOST_TEST(FileAsJson("out.json")["values"].size() == 1U);
        BOOST_TEST(FileAsJson("out.json")["complete"] == false);
        BOOST_TEST(Contains(File("p.svg"), "</svg>"));
    }
}

BOOST_AUTO_TEST_CASE(TimesOursWithAndWithoutAnAllocator)
{
    // The program does twice the events if it finds the allocator loaded.
    BOOST_TEST(Run(WITH_MAP + "--allocator $ALLOCATOR -- sh -c 'subject; ! grep -q own-malloc "
                              "/proc/self/maps || subject'") == 0);
    const nlohmann::json json = FileAsJson("out.json");
    BOOST_TEST(json["allocators"].front()["events"] == 2000);
    for (const auto& scheduler : json["schedulers"])
    {
        BOOST_TEST(scheduler["events"] == 1000);
    }
    BOOST_TEST(Contains(out, "did not all handle the same number of events"));
}

BOOST_AUTO_TEST_SUITE_END()
