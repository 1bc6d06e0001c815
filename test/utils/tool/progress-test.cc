// SPDX-License-Identifier: GPL-2.0-only

// What the tool says of a run that goes on, and of one that is interrupted.

#include "../../../utils/tool/support/progress-line.h"
#include "../shell.h"

#include <regex>
#include <set>

using namespace ns3::fastcalendar;

namespace
{

struct Watching : Shell
{
    /// Interrupts as `timeout -s INT` does, once a line of progress has these words.
    int Interrupt(const std::string& verb, const std::string& ailment, const std::string& words)
    {
        const int status =
            Run("rm -f log; timeout --preserve-status -s INT 60 fast-calendar " + verb +
                " --progress 0.1 -- ailing --do=" + ailment + " 2>log & until grep -qs '" + words +
                "' log || ! kill -0 $!; do sleep 0.1; done; kill -ALRM $!; wait $!");
        BOOST_TEST(std::regex_search(File("log"), std::regex(words)), File("log"));
        return status;
    }

    void CheckFault(const std::string& start)
    {
        BOOST_TEST(out.rfind("\n" + start, 0) == 0, out);
        BOOST_TEST(out.find("Scheduler") == std::string::npos, out);
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(ProgressLines, Watching)

BOOST_AUTO_TEST_CASE(AZeroDelayLoopIsNamed)
{
    BOOST_TEST(Interrupt("profile --json p.json", "zero-delay", "clock has stopped at 2.5 s") ==
               128 + SIGINT);
    CheckFault("The clock has stopped at 2.5 s: ");
    auto events = FileAsJson("p.json")["trouble"]["events"].get<std::set<std::string>>();
    BOOST_TEST((events == std::set<std::string>{"Poll", "Retry"}));
}

BOOST_AUTO_TEST_CASE(ABlockedEventIsNamed)
{
    Interrupt("profile --json p.json --record t", "blocked", "Inside AwaitReply for . s, at 2.5 s");
    CheckFault("Inside AwaitReply for ");
    BOOST_TEST(FileAsJson("p.json")["types"][0]["name"] == "AwaitReply");
    BOOST_TEST(Run("fast-calendar bench --trace t") == 0);
}

BOOST_AUTO_TEST_CASE(ARunWithNoStopSaysSo)
{
    Interrupt("profile", "no-stop", "no Stop pending");
    CheckFault("Nothing pending will end this run");
    BOOST_TEST(Contains(out, "recur: Beacon\n"));
}

BOOST_AUTO_TEST_CASE(ACrashIsPlaced)
{
    Run("fast-calendar profile -- ailing --do=crash");
    CheckFault("The program crashed inside Dereference, at 2.5 s");
}

BOOST_AUTO_TEST_CASE(ASlowRunKeepsItsEstimateAndTrace)
{
    Interrupt("profile --record t", "slow", "of 1000000 s, .* events/s, . pending, .*B, .* left");
    BOOST_TEST(Contains(out, "The run was not stuck"));
    BOOST_TEST(Contains(out, "The event queue takes"));
    BOOST_TEST(Run("fast-calendar bench --trace t") == 0);
}

BOOST_AUTO_TEST_CASE(PlainLinesWaitForTheEndOfTheProgramsLine)
{
    Run("echo -n begun >log; fast-calendar profile --progress 0.1 -- sh -c 'ailing "
        "--do=rare-calls; "
        "echo , ended >&2; ailing --do=growing-cost' 2>>log");
    BOOST_TEST(File("log").rfind("begun, ended\nfast-calendar: [", 0) == 0, File("log"));
    Run("fast-calendar profile -- ailing --do=growing-cost");
    BOOST_TEST(err.empty());
}

BOOST_AUTO_TEST_CASE(RunFindsTheStopTime)
{
    Interrupt("run", "slow", "of 1000000 s, .* events/s, . pending, .*B, .* left");
}

BOOST_AUTO_TEST_CASE(OnATerminalTheLineHasARowOfItsOwn)
{
    Run("TERM=xterm SHELL=/bin/sh script -qfec 'stty rows 24 cols 80; exec fast-calendar run -- sh "
        "-c "
        "\"printf begun; ailing --do=slow & until grep -q days.lef[t] screen; do sleep 0.1; done; "
        "kill \\$!; echo , ended\"' screen");
    BOOST_TEST(Contains(out, "\033[1;23r\033[24;1H"));
    const std::regex drawing("(\033D\033\\[A)?\0337[^\r\n]*?\0338");
    BOOST_TEST(std::regex_replace(out, drawing, "").rfind("begun, ended\r\n", 0) == 0, out);
    // The last thing drawn lets the whole screen scroll again.
    BOOST_TEST(out.rfind("\0337\033[r") == out.rfind("\0337"));
}

BOOST_AUTO_TEST_CASE(TheTimeLeftFollowsTheRecentPace)
{
    ProgressWords words;
    BOOST_TEST(words.Next({1}, 0, 5'000'000) == "setting up, 5 MB");
    // Ten simulated seconds pass at once, and then one in every ten.
    std::string line;
    for (uint64_t wall = 1; wall <= 100; ++wall)
    {
        const auto seconds = static_cast<double>(wall);
        line =
            words.Next({1, 2000 * wall, 300'000, 10 + seconds / 10, 79.95}, seconds, 1'200'000'000);
    }
    BOOST_TEST(line == "20 s of 80 s, 2k events/s, 300k pending, 1.2 GB, 10 min left");
    BOOST_TEST(Contains(words.Next({1, 900'000, 1, 20, 80}, 110, 0), "clock has stood at 20 s"));
    BOOST_TEST(Contains(words.Next({1, 900'000, 1, 20, 80}, 122, 0), "No new event for 12 s"));
}

BOOST_AUTO_TEST_SUITE_END()
