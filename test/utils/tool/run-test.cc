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
        {"--scheduler ns3::FastCalendarProbe -- subject", 125, "the tool's own wrapper"},
        {"--allocator nope -- subject", 125, "there is no file 'nope'"},
        {"--allocator $WRONG -- subject", 125, "not a library that replaces malloc"},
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
    for (const std::string verb : {"validate", "compare"})
    {
        BOOST_TEST(Run("set -m; rm -f pid; fast-calendar " + verb +
                       R"( -- sh -c 'setsid subject --do=forever --file=pid & wait' &
                       until [ -s pid ]; do sleep 0.05; done; sleep 0.2; kill -INT $!; wait $!; status=$?
                       if kill $(cat pid); then exit 1; fi; exit $status)") == 128 + SIGINT);
    }
}

BOOST_AUTO_TEST_CASE(TheProgramEndsWithAKilledTool)
{
    // Run fails if a process is left.
    for (const std::string verb : {"run", "validate"})
    {
        BOOST_TEST(Run("rm -f pid; TMPDIR=. fast-calendar " + verb +
                       R"( -- subject --do=forever --file=pid &
                       until [ -s pid ]; do sleep 0.05; done; kill -KILL $!; wait $!)") ==
                   128 + SIGKILL);
    }
}

BOOST_AUTO_TEST_CASE(TheToolsTroublesNeverTouchTheJob)
{
    for (const std::string trouble : {"2>/dev/full", "2>&-", "2> >(true)"})
    {
        BOOST_TEST(Run("fast-calendar run --progress 0.01 -- sh -c 'THEN=\"sleep 0.3\" subject "
                       "--do=then 2>err; "
                       "echo done; exit 7' " +
                       trouble) == 7);
        BOOST_TEST(out == "done\n");
    }
    // Under this limit no evidence fits, as on a full disk.
    for (const std::string trouble : {"ulimit -f 1;", "TMPDIR=missing"})
    {
        BOOST_TEST(
            Run(trouble + " fast-calendar run --scheduler Marks -- subject --do=marked-abort") ==
            128 + SIGABRT);
        BOOST_TEST(Contains(err, "WARNING: cannot write in"));
        BOOST_TEST(Run(trouble + " fast-calendar validate -- subject") == 125);
        BOOST_TEST(Contains(err, "cannot write in"));
    }
    BOOST_TEST(Run("fast-calendar run -- sh -c 'ulimit -f 1; subject'") == 0);
    BOOST_TEST(Contains(err, "some evidence was lost"));
    BOOST_TEST(Run("mkdir d; fast-calendar run --json d/r.json -- sh -c 'subject; rmdir d'") == 0);
    BOOST_TEST(Contains(err, "WARNING: cannot write"));
}

BOOST_AUTO_TEST_CASE(AJobThatIgnoresHangUpsOutlivesItsTerminal)
{
    BOOST_TEST(Run(R"(export THEN='touch ready; until [ -e closed ]; do sleep 0.05; done; sleep 1.3'
        echo 'trap "" HUP; fast-calendar run -- subject --do=then; echo $? > status' > job
        SHELL=/bin/sh script -qc 'sh job' /dev/null &
        until [ -e ready ]; do sleep 0.05; done; kill -KILL $!; wait; touch closed)") == 0);
    BOOST_TEST(File("status") == "0\n");
}

BOOST_AUTO_TEST_CASE(ASimulationMayOutliveTheTool)
{
    BOOST_TEST(
        Run(R"(fast-calendar run -- sh -c '(until [ -e gone ]; do sleep 0.05; done; subject; echo $? > status) &'; touch gone)") ==
        0);
    BOOST_TEST(File("status") == "0\n");
}

BOOST_AUTO_TEST_CASE(NothingOfOursLeaksIntoTheProgram)
{
    Run("subject --do=save-config --file=c; mv c plain; fast-calendar run -- subject "
        "--do=save-config --file=c");
    BOOST_TEST(Contains(File("c"), "global SchedulerType \"ns3::MapScheduler\""));
    BOOST_TEST(Run("diff <(grep ^global plain) <(grep ^global c) && ! grep FastCal c && subject "
                   "--do=config-store --file=c") == 0);

    Run("fast-calendar run -- subject --do=clear-environment");
    BOOST_TEST(Contains(err, " handled 3,000 events"));
    for (const std::string verb : {"run", "validate", "profile"})
    {
        BOOST_TEST(Run("rm -f f; fast-calendar " + verb +
                       " -- subject --do=close-descriptors --file=f; uniq -c f >&2; "
                       "[ $(wc -c < f) = 40 ]") == 0);
        Run("ls /proc/self/fd > without; fast-calendar " + verb +
            " -- sh -c 'subject; ls /proc/self/fd > with'");
        BOOST_TEST(File("with") == File("without"));
    }
}

BOOST_AUTO_TEST_CASE(ItsJsonTiesAJobToAValidatedOne)
{
    const std::string sweep = " -- sh -c 'subject --events=300; subject; subject --do=crash; true'";
    Run("fast-calendar validate --json v.json" + sweep);
    BOOST_TEST(Run("fast-calendar run --allocator $ALLOCATOR --json r.json" + sweep) == 0);
    BOOST_TEST(Contains(err, "`subject --do=crash` did not call exit"));
    const nlohmann::json run = FileAsJson("r.json");
    const nlohmann::json validated = FileAsJson("v.json");
    BOOST_REQUIRE(run["processes"].size() == 3U);
    for (const char* field : {"arguments", "events", "fingerprint", "exitStatus"})
    {
        BOOST_TEST(run["processes"][1][field] == validated["processes"][1][field]);
    }
    BOOST_TEST(run["processes"][0]["events"] == 300);
    BOOST_TEST(run["provenance"]["programs"].size() == 2U);
    BOOST_TEST(run["provenance"]["programs"] == validated["provenance"]["programs"]);
    BOOST_TEST(run["provenance"]["programs"][0]["xxh128"].get<std::string>().size() == 32U);
    BOOST_TEST(run["provenance"]["ns3"]["version"].get<std::string>().substr(0, 1) == "3");
}

BOOST_AUTO_TEST_SUITE_END()
