// SPDX-License-Identifier: GPL-2.0-only

#include "../validator.h"

using namespace ns3::fastcalendar;

constexpr const char* PLUGIN = "LD_PRELOAD=$WRONG";

BOOST_FIXTURE_TEST_SUITE(Validate, Validator)

BOOST_AUTO_TEST_CASE(AnUnchangedRunIsIdentical)
{
    BOOST_TEST(Verdict("-- subject") == "identical");
    BOOST_TEST(Contains(out, "Identical: 1,000 events"));
    BOOST_TEST(json["runs"].size() == 2U);
    // Recipe 1: a stored fingerprint must mean the same in every release.
    BOOST_TEST(json["fingerprints"][0] == "b74d48fe19ddd098");
    BOOST_TEST(Verdict("--against ns3::MapScheduler --scheduler ns3::ListScheduler -- subject") ==
               "identical");
}

BOOST_AUTO_TEST_CASE(WorksThroughWrappersAndSeveralSimulations)
{
    for (const std::string program : {"subject --do=twice", "subject --do=no-destroy --events=2000",
                                      "sh -c 'subject --events=500 & subject --events=1500 &'"})
    {
        BOOST_TEST(Verdict("-- " + program) == "identical");
        BOOST_TEST(json["events"] == 2000);
    }
}

BOOST_AUTO_TEST_CASE(EveryRunGetsTheSameInput)
{
    BOOST_TEST(Verdict("-- subject --do=read", "yes 321 |") == "identical");
    BOOST_TEST(json["events"] == 321);
}

BOOST_AUTO_TEST_CASE(SwappedTiesAreCaughtAtTheFirst)
{
    BOOST_TEST(Verdict("--scheduler SwapsTies -- subject", PLUGIN) == "different, order");
    BOOST_TEST(json["difference"]["position"] == 1);
    BOOST_TEST(json["difference"]["expected"][0]["uid"] == 4);
    BOOST_TEST(json["difference"]["actual"][0]["uid"] == 54);
}

BOOST_AUTO_TEST_CASE(ALostEventIsCaught)
{
    BOOST_TEST(Verdict("--scheduler LosesAnEvent -- subject", PLUGIN) == "different, order");
    BOOST_TEST(json["difference"]["expected"][0]["uid"] == 503);
    BOOST_TEST(json["difference"]["before"].size() == 3U);
    BOOST_TEST(Verdict("--scheduler LosesTheFirstEvent -- subject --do=past", PLUGIN) ==
               "different, order");
    BOOST_TEST(Contains(out, "(the queue is empty)"));
}

BOOST_AUTO_TEST_CASE(OneLateFaultInMillionsIsCaught)
{
    BOOST_TEST(Verdict("--lockstep --scheduler SwapsTiesLate -- subject --events=3000000",
                       PLUGIN) == "different, order");
    BOOST_TEST(
        (json["difference"]["position"] >= 2500000 && json["difference"]["position"] < 2500100));
}

BOOST_AUTO_TEST_CASE(MapSettlesHeapsFault)
{
    BOOST_TEST(Verdict("-- subject --do=heap-fault") == "identical");
    BOOST_TEST(json["reference"] == "ns3::MapScheduler");
    BOOST_TEST(json["heapFault"]["actual"][0]["timestamp"] == 4e9);
    BOOST_TEST(json["heapFault"]["expected"][0]["timestamp"] == 3e9);
    BOOST_TEST(Contains(out, "MapScheduler settled it"));
    BOOST_TEST(Verdict("--scheduler ns3::HeapScheduler --against ns3::MapScheduler -- subject "
                       "--do=heap-fault") == "different, order");
}

BOOST_AUTO_TEST_CASE(NoProofIsNeverAPass)
{
    BOOST_TEST(Verdict("-- true") == "inconclusive, no-events");
    BOOST_TEST(Verdict("-- subject --do=nothing") == "inconclusive, no-events");
    BOOST_TEST(Verdict("-- subject --SchedulerType=ns3::MapScheduler") == "inconclusive, replaced");
    BOOST_TEST(Verdict("-- subject --do=replace-later") == "inconclusive, replaced");
    BOOST_TEST(Verdict("-- subject --do=fail") == "inconclusive, reference-failed");
    BOOST_TEST(Verdict("--lockstep -- subject --do=crash") == "inconclusive, failed");
    BOOST_TEST(Verdict("-- subject --do=unrepeatable") == "inconclusive, unrepeatable");
    BOOST_TEST(Verdict("--lockstep -- subject --do=unrepeatable") == "identical");
}

BOOST_AUTO_TEST_CASE(AWallTimeIsSetAsideByItself)
{
    BOOST_TEST(VerdictOn("date; echo took ${TOOK%.*} s, $TOOK; echo result 5") == "identical");
    BOOST_TEST(json["outputVaries"] == true);
    BOOST_TEST(Contains(out, "standard output: line 2, \"took 0 s"));
    BOOST_TEST(Contains(out, "Compared: 1,000 events in 1 process, 3 lines of standard output"));
    BOOST_TEST(VerdictOn("echo took $TOOK; echo result 5$MARK") == "different, output");
    BOOST_TEST(Contains(out, "line 2 is \"result 5\" under the reference and \"result 51\""));
}

BOOST_AUTO_TEST_CASE(StandardErrorAndFilesAreCompared)
{
    BOOST_TEST(VerdictOn("echo log $MARK >&2") == "different, output");
    BOOST_TEST(Contains(out, "not standard error: line 1"));
    // The result shares its line with a wall time, in a file that was written under another name.
    BOOST_TEST(VerdictOn("mkdir t; (echo x,y; echo 5$MARK,$TOOK) > t/a.csv; mv t out") ==
               "different, file");
    BOOST_TEST(Contains(out, "not the file out/a.csv: line 2 is \"5,0."));
    BOOST_TEST(json["processes"][0]["cause"] == "file");
}

BOOST_AUTO_TEST_CASE(StatusAndEventsAreCompared)
{
    BOOST_TEST(VerdictOn("exit ${MARK:-0}") == "different, exit-status");
    BOOST_TEST(VerdictOn("[ -z $MARK ] || subject") == "different, fingerprint");
    BOOST_TEST(Verdict("--scheduler Marks -- subject --do=marked-delay --events=20000") ==
               "different, fingerprint");
    BOOST_TEST(json["parting"][0]["event"]["timestamp"] == 2500700);
    BOOST_TEST(json["parting"][1]["event"]["timestamp"] == 2500500);
    BOOST_TEST(json["parting"][1]["scheduler"] == "Marks");
}

BOOST_AUTO_TEST_CASE(NoWrapperHidesACrash)
{
    for (const std::string program :
         {"sh -c 'subject --do=marked-abort | cat'", "subject --do=marked-child-aborts",
          "subject --do=marked-abort-else-fail"})
    {
        BOOST_TEST(Verdict("--scheduler Marks -- " + program) == "different, exit-status");
        BOOST_TEST(Contains(out, "fails under Marks with signal 6"));
    }
    BOOST_TEST(Verdict("--lockstep -- sh -c 'subject --do=crash | cat'") == "inconclusive, failed");
}

BOOST_AUTO_TEST_CASE(EachRunOfASweepHasItsRow)
{
    BOOST_TEST(
        Verdict(R"(-- sh -c 'subject --events=300; subject --do=crash; subject --do=unrepeatable
        subject --no-such-option; rm -f pid; subject --do=forever --file=pid &
        until [ -s pid ]; do sleep 0.02; done; kill $!; wait; subject --events=400')") ==
        "inconclusive, reference-failed");
    BOOST_TEST(Contains(out, "`subject --do=crash` fails"));
    const nlohmann::json& rows = json["processes"];
    BOOST_REQUIRE(rows.size() == 6U);
    BOOST_TEST(rows[0]["arguments"][1] == "--events=300");
    BOOST_TEST(rows[0]["outcome"] == "identical");
    BOOST_TEST(rows[1]["exitStatus"] == 128 + SIGABRT);
    BOOST_TEST(rows[2]["outcome"] == "inconclusive");
    BOOST_TEST(rows[3]["cause"] == "reference-failed");
    BOOST_TEST(rows[4]["exitStatus"] == 128 + SIGTERM);
    BOOST_TEST(rows[5]["events"] == 400);
}

BOOST_AUTO_TEST_CASE(RunsThatFinishInAnotherOrderAreIdentical)
{
    BOOST_TEST(Verdict(R"(--scheduler Marks -- sh -c 'exec 2>&-
        THEN="touch a; until [ -e b ]; do sleep 0.01; done; sleep 0.\$MARK; echo one" subject --do=then &
        THEN="touch b; until [ -e a ]; do sleep 0.01; done; sleep 0.05; echo two" subject --do=then --events=7')") ==
               "identical");
}

BOOST_AUTO_TEST_CASE(EverySimulationMustBeChecked)
{
    BOOST_TEST(Verdict("-- subject --do=second-binds") == "inconclusive, replaced");
    for (const std::string options : {"", "--lockstep "})
    {
        BOOST_TEST(
            Verdict(options + "-- sh -c 'subject; env -i PATH=\"$PATH\" subject --events=77'") ==
            "inconclusive, missed");
        BOOST_TEST(Contains(out, "`subject --events=77` ran without the probe"));
    }
    BOOST_TEST(Verdict("-- sh -c 'subject; static-ns3'") == "inconclusive, missed");
    BOOST_TEST(
        Verdict("--lockstep -- sh -c 'for r in 0 2; do PMI_SIZE=3 PMI_RANK=$r subject; done'") ==
        "inconclusive, missed");
    BOOST_TEST(Contains(out, "of 3 MPI ranks, the probe saw only ranks 0, 2"));
}

BOOST_AUTO_TEST_CASE(ARandomDelayIsTracedToItsEvent)
{
    BOOST_TEST(Verdict("-- subject --do=random-delay --events=200000") ==
               "inconclusive, unrepeatable");
    BOOST_TEST(Contains(out, "node 7, Late"));
    BOOST_TEST(Contains(out, "at 0.025 s, no node, ScheduleLate"));
    BOOST_TEST(json["parting"][0]["event"]["number"] > json["parting"][0]["caller"]["number"]);
}

BOOST_AUTO_TEST_CASE(AProgramThatDependsOnAddressesIsInconclusive)
{
    // It stands in for one whose course changes with the heap's layout, which ours changes too.
    BOOST_TEST(VerdictOn("echo $GLIBC_TUNABLES | grep -q glibc.malloc.check=0 || exit 9; "
                         "case $MARK$GLIBC_TUNABLES in 1* | *mxfast*) subject; esac",
                         "GLIBC_TUNABLES=glibc.malloc.check=0") == "inconclusive, unrepeatable");
    BOOST_TEST(Contains(out, "depends on memory addresses"));
    BOOST_TEST(json["processes"][0]["outcome"] == "identical");
}

BOOST_AUTO_TEST_CASE(MapTakesOverWhereHeapWouldTakeQuadraticTime)
{
    BOOST_TEST(Verdict("-- subject --do=remove-all --events=100000") == "identical");
    BOOST_TEST(json["reference"] == "ns3::MapScheduler");
    BOOST_TEST(Contains(out, "MapScheduler took over"));
}

BOOST_AUTO_TEST_CASE(OnlyOurRunsHaveTheAllocator)
{
    BOOST_TEST(
        Verdict(
            R"(--allocator "$ALLOCATOR" -- sh -c 'subject; grep -c own-malloc /proc/self/maps')") !=
        "identical");
    BOOST_TEST(Verdict(R"(--allocator "$ALLOCATOR" -- subject)") == "identical");
    BOOST_TEST(Contains(json["allocator"], "own-malloc"));
}

BOOST_AUTO_TEST_CASE(LoggingTheEnvironmentIsNoDifference)
{
    BOOST_TEST(Verdict("-- sh -c 'env > log; subject'") == "identical");
}

BOOST_AUTO_TEST_CASE(PrintingSchedulerTypeIsNoDifference)
{
    BOOST_TEST(Verdict("-- sh -c 'subject --PrintGlobals | grep SchedulerType; subject'") ==
               "identical");
    BOOST_TEST(json["outputVaries"] == false);
}

BOOST_AUTO_TEST_CASE(RealtimeIsCheckedInLockstep)
{
    BOOST_TEST(
        Verdict("--lockstep -- subject --SimulatorImplementationType=ns3::RealtimeSimulatorImpl") ==
        "identical");
    BOOST_TEST(json["events"] == 1000);
}

BOOST_AUTO_TEST_SUITE_END()
