// SPDX-License-Identifier: GPL-2.0-only

#include "../shell.h"

using namespace ns3::fastcalendar;

namespace
{

struct Validator : Shell
{
    /// The outcome and its cause, once they are seen to agree with the exit status.
    std::string Verdict(const std::string& arguments, const std::string& prefix = "")
    {
        const int status =
            Run(prefix + " LD_PRELOAD=$WRONG fast-calendar validate --json " + arguments);
        BOOST_REQUIRE(status <= 2);
        json = OutAsJson();
        const std::array<const char*, 3> outcomes{"identical", "different", "inconclusive"};
        BOOST_TEST(json["outcome"] == outcomes.at(status));
        return outcomes.at(status) + (status == 0 ? "" : ", " + json["cause"].get<std::string>());
    }

    nlohmann::json json;
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(Validate, Validator)

BOOST_AUTO_TEST_CASE(AnUnchangedRunIsIdentical)
{
    BOOST_TEST(Verdict("-- subject") == "identical");
    BOOST_TEST(Contains(err, "Identical: 1,000 events"));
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
    BOOST_TEST(Verdict("--scheduler SwapsTies -- subject") == "different, order");
    BOOST_TEST(json["difference"]["position"] == 1);
    BOOST_TEST(json["difference"]["expected"][0]["uid"] == 4);
    BOOST_TEST(json["difference"]["actual"][0]["uid"] == 54);
}

BOOST_AUTO_TEST_CASE(ALostEventIsCaught)
{
    BOOST_TEST(Verdict("--scheduler LosesAnEvent -- subject") == "different, order");
    BOOST_TEST(json["difference"]["expected"][0]["uid"] == 503);
    BOOST_TEST(json["difference"]["before"].size() == 3U);
    BOOST_TEST(Verdict("--scheduler LosesTheFirstEvent -- subject --do=past") ==
               "different, order");
    BOOST_TEST(Contains(err, "(the queue is empty)"));
}

BOOST_AUTO_TEST_CASE(OneLateFaultInMillionsIsCaught)
{
    BOOST_TEST(Verdict("--lockstep --scheduler SwapsTiesLate -- subject --events=3000000") ==
               "different, order");
    BOOST_TEST(
        (json["difference"]["position"] >= 2500000 && json["difference"]["position"] < 2500100));
}

BOOST_AUTO_TEST_CASE(MapSettlesHeapsFault)
{
    BOOST_TEST(Verdict("-- subject --do=heap-fault") == "identical");
    BOOST_TEST(json["reference"] == "ns3::MapScheduler");
    BOOST_TEST(json["heapFault"]["actual"][0]["timestamp"] == 4e9);
    BOOST_TEST(json["heapFault"]["expected"][0]["timestamp"] == 3e9);
    BOOST_TEST(Contains(err, "MapScheduler settled it"));
    BOOST_TEST(Verdict("--scheduler ns3::HeapScheduler --against ns3::MapScheduler -- subject "
                       "--do=heap-fault") == "different, order");
}

BOOST_AUTO_TEST_CASE(NoProofIsNeverAPass)
{
    BOOST_TEST(Verdict("-- true") == "inconclusive, no-events");
    BOOST_TEST(Verdict("-- subject --do=nothing") == "inconclusive, no-events");
    BOOST_TEST(Verdict("-- subject --do=bind") == "inconclusive, replaced");
    BOOST_TEST(Verdict("-- subject --do=replace-later") == "inconclusive, replaced");
    BOOST_TEST(Verdict("-- subject --do=fail") == "inconclusive, reference-failed");
    BOOST_TEST(Verdict("--lockstep -- subject --do=crash") == "inconclusive, failed");
    BOOST_TEST(Verdict("-- subject --do=unrepeatable") == "inconclusive, unrepeatable");
    BOOST_TEST(Verdict("--lockstep -- subject --do=unrepeatable") == "identical");
}

BOOST_AUTO_TEST_CASE(VaryingOutputDoesNotHideAnIdenticalOrder)
{
    BOOST_TEST(Verdict("-- subject --do=print-time") == "identical");
    BOOST_TEST(json["outputVaries"] == true);
}

BOOST_AUTO_TEST_CASE(StatusEventsAndOutputAreEachCompared)
{
    // The first run is ours, and only it finds no mark.
    const auto firstRunAlso = [this](const std::string& command) {
        return Verdict("-- sh -c 'subject; [ -e mark ] || { touch mark; " + command + "; }'",
                       "rm -f mark;");
    };
    BOOST_TEST(firstRunAlso("exit 4") == "different, exit-status");
    BOOST_TEST(firstRunAlso("subject") == "different, fingerprint");
    BOOST_TEST(firstRunAlso("echo more") == "different, output");
}

BOOST_AUTO_TEST_CASE(AProgramThatDependsOnAddressesIsInconclusive)
{
    // It stands in for one whose course changes with the heap's layout, which ours changes too.
    BOOST_TEST(Verdict("-- sh -c 'if [ ! -e mark ] || [ $GLIBC_TUNABLES ]; then subject; fi; touch "
                       "mark; subject'") == "inconclusive, unrepeatable");
    BOOST_TEST(Contains(err, "depends on memory addresses"));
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
