// SPDX-License-Identifier: GPL-2.0-only

#include "../shell.h"

#include <set>

using namespace ns3::fastcalendar;

namespace
{

nlohmann::json
TypeNamed(const nlohmann::json& profile, const std::string& name)
{
    for (const auto& type : profile["types"])
    {
        if (type["name"] == name)
        {
            return type;
        }
    }
    throw std::runtime_error(name + " is not in " + profile["types"].dump());
}

std::set<std::string>
Names(const nlohmann::json& profile)
{
    std::set<std::string> names;
    for (const auto& type : profile["types"])
    {
        names.insert(type["name"].get<std::string>());
    }
    return names;
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(Profiling, Shell)

BOOST_AUTO_TEST_CASE(CountsAreExact)
{
    BOOST_TEST(
        Run("fast-calendar profile --json p.json --pending-at 2500ms -- subject --do=heap-fault") ==
        0);
    BOOST_TEST(Contains(out, "1 2 3 4 6 7 \n"));
    BOOST_TEST(Contains(out, "The event queue takes"));
    BOOST_TEST(Contains(err, "count 6"));
    nlohmann::json json = FileAsJson("p.json");
    BOOST_TEST((json["executed"] == 6 && json["removed"] == 1 && json["peakPending"] == 7 &&
                json["meanPending"] == 3.5));
    BOOST_TEST((json["pendingAt"].size() == 4 && json["pendingAt"][0]["timestamp"] == 3e9));

    // Destroy pops 200 more, which are no executed events.
    Run("fast-calendar profile --json p.json -- subject --events=5000");
    json = FileAsJson("p.json");
    BOOST_TEST((json["executed"] == 5000 && json["types"][0]["executed"] == 5000));
    BOOST_TEST((json["zeroDelays"] == 4 + 50 && json["warnings"].empty()));
}

#if HAS_ALL_EXAMPLES
BOOST_AUTO_TEST_CASE(HealthShowsOnlyACalendarThatWasSized)
{
    // Nearly all of its events are queued before the first one runs.
    Run("fast-calendar profile --json p.json -- fast-calendar-crowd --nodes=20000 --duration=2");
    const nlohmann::json calendar = FileAsJson("p.json")["calendar"];
    BOOST_TEST((calendar["buckets"] > 1 && calendar["widthSeconds"] < 1));
    Run("fast-calendar profile -- fast-calendar-mm1 --arrivals=10000");
    BOOST_TEST(Contains(out, "Calendar: none to show"));
}
#endif

BOOST_AUTO_TEST_CASE(WarningsNameTheCause)
{
    Run("fast-calendar profile -- subject --do=cancel");
    BOOST_TEST(Contains(out, "mostly cancelled events"));
    BOOST_TEST(Contains(out, "chiefly Nothing."));
    Run("fast-calendar profile -- subject --do=past");
    BOOST_TEST(Contains(out, "scheduled in the past (1 in all)"));
}

BOOST_AUTO_TEST_CASE(ARecordedTraceReplays)
{
    Run("fast-calendar profile --record run.trace -- subject --do=twice --events=20000");
    BOOST_TEST(Run("fast-calendar bench --trace run.trace --json") == 0);
    BOOST_TEST(OutAsJson()["loads"][0]["pending"] == 200);
}

BOOST_AUTO_TEST_CASE(ACrashStillGetsAReportAndATrace)
{
    BOOST_TEST(Run("fast-calendar profile --record t -- subject --do=crash --events=30000") ==
               128 + SIGABRT);
    BOOST_TEST(Contains(out, "30,000 events"));
    BOOST_TEST(Contains(out, "ended with signal 6"));
    BOOST_TEST(Run("fast-calendar bench --trace t") == 0);
}

BOOST_AUTO_TEST_CASE(AFailedWriteHarmsNoFile)
{
    for (const std::string option :
         {"--json no/p.json", "--plot no/p.png", "--record no/t", "--record .", "--pending-at soon",
          "--progress 0", "--progress nan", "--json x --record ./x", "--plot x.svg --json x.svg",
          "--json --record -"})
    {
        BOOST_TEST(Run("fast-calendar profile " + option + " -- subject") == 125);
        BOOST_TEST(err.find("count") == std::string::npos, "the program ran, despite " << option);
    }
    BOOST_TEST(Run("fast-calendar profile --json /dev/full -- subject") == 125);
    BOOST_TEST(Contains(err, "No space left"));
    BOOST_TEST(Run("echo old >t; ulimit -f 300; fast-calendar profile --record t -- "
                   "fast-calendar-mm1 --arrivals=200000") == 125);
    BOOST_TEST(Contains(err, "cannot write the trace"));
    BOOST_TEST(File("t") == "old\n");
    BOOST_TEST(Run("ulimit -f 300; fast-calendar profile -- fast-calendar-mm1 --arrivals=200000") ==
               0);
    BOOST_TEST(Contains(out, "No estimate of the gain from FastCalendarScheduler: cannot write"));
}

BOOST_AUTO_TEST_CASE(ArgumentsStayText)
{
    BOOST_TEST(
        Run(R"(fast-calendar profile --json p.json --plot p.svg -- sh -c subject '`touch hit` a_b^c=15 20% "\n' "'" $'\xff\n')") ==
        0);
    BOOST_TEST(FileAsJson("p.json")["program"][3] == R"(`touch hit` a_b^c=15 20% "\n)");
    BOOST_TEST(Contains(File("p.svg"), R"(`touch hit` a_b^c=15 20% "\n ')"));
    BOOST_TEST(Run("test -e hit") == 1);
}

BOOST_AUTO_TEST_CASE(EventsAreNamedByTheirFunctions)
{
    BOOST_TEST(Run("fast-calendar profile --json p.json -- ailing --do=names") == 0);
    const std::set<std::string> names{"DropPacket",
                                      "Expire",
                                      "Object::Dispose",
                                      "OwnEvent",
                                      "Radio::Hello",
                                      "Radio::Receive",
                                      "Radio::Send",
                                      "Radio::Wake",
                                      "SendPacket",
                                      "Simulator::Stop",
                                      "lambda 1 in OneOfEachKind"};
    BOOST_TEST(Names(FileAsJson("p.json")) == names, boost::test_tools::per_element());

    // Without the program's own symbols, and when a new build has taken its place.
    for (const std::string run : {"strip -o copy $(type -P ailing); fast-calendar profile --json "
                                  "p.json -- ./copy --do=names",
                                  "cp $(type -P ailing) copy; fast-calendar profile --json p.json "
                                  "-- sh -c './copy --do=names; touch -d 2001-01-01 copy'"})
    {
        BOOST_TEST(Run(run) == 0);
        const nlohmann::json json = FileAsJson("p.json");
        BOOST_TEST(TypeNamed(json, "function(int)")["executed"] == 2);
        BOOST_TEST(TypeNamed(json, "Radio::*(int)")["executed"] == 2);
        BOOST_TEST(TypeNamed(json, "Radio::*()")["executed"] == 2);
        BOOST_TEST(TypeNamed(json, "Object::Dispose")["executed"] == 1);
    }
}

BOOST_AUTO_TEST_CASE(RareSlowCallsGetTheirShare)
{
    BOOST_TEST(Run("fast-calendar profile --json p.json -- ailing --do=rare-calls") == 0);
    const nlohmann::json json = FileAsJson("p.json");
    const nlohmann::json& wall = json["wallSeconds"];
    const double share =
        TypeNamed(json, "Route")["seconds"].get<double>() / wall["events"].get<double>();
    BOOST_TEST(std::abs(share - std::stod(out)) < 0.03);
    // The program sleeps for 0.2 s at each of these.
    BOOST_TEST((wall["setUp"] > 0.19 && wall["between"] > 0.1 && wall["after"] > 0.19), wall);
}

BOOST_AUTO_TEST_CASE(GrowthIsTracedToItsCause)
{
    Run("fast-calendar profile --json p.json -- ailing --do=growing-cost");
    BOOST_TEST(Contains(out, "The run slows down"));
    BOOST_TEST(Contains(out, "The cost of each ScanTable grows"));

    Run("fast-calendar profile --json p.json -- ailing --do=leak");
    BOOST_TEST(Contains(out, "The queue does not explain that"));
    const nlohmann::json timeline = FileAsJson("p.json")["timeline"];
    BOOST_TEST(timeline.back()["residentBytes"].get<double>() -
                   timeline[0]["residentBytes"].get<double>() >
               30e6);

    Run("fast-calendar profile --json p.json -- sh -c 'ailing --do=growing-queue'");
    BOOST_TEST(Contains(out, "peaked at 500,003 events, at 249 ms:\n  100% Expire"));
    const nlohmann::json json = FileAsJson("p.json");
    BOOST_TEST(TypeNamed(json, "Expire")["pendingAtPeak"] == 500000);
    BOOST_TEST(TypeNamed(json, "ArmTimeouts")["pendingAtPeak"] == 1);
}

BOOST_AUTO_TEST_CASE(ACoarseResolutionGivesRightTimes)
{
    Run("fast-calendar profile --json p.json --pending-at 1h -- ailing --do=minutes");
    const nlohmann::json json = FileAsJson("p.json");
    BOOST_TEST(json["simulatedSeconds"].get<double>() == 5400, boost::test_tools::tolerance(1e-9));
    BOOST_TEST(json["pendingAt"][0]["timestamp"] == 90);
    BOOST_TEST(out.find("inf") == std::string::npos);
}

BOOST_AUTO_TEST_CASE(AForkedReplicationGoesOnFromTheWarmUp)
{
    BOOST_TEST(Run("fast-calendar profile --json p.json --record t -- sh -c "
                   "'ailing --do=fork; du -sk $TMPDIR >size'") == 0);
    BOOST_TEST(Contains(out, "ok ok ok ok ok ok ok ok \n"));
    BOOST_TEST(std::stoi(File("size")) < 9 * 50);
    const nlohmann::json json = FileAsJson("p.json");
    BOOST_TEST(TypeNamed(json, "Beacon")["executed"] == 28000);
    BOOST_TEST(TypeNamed(json, "DropPacket")["executed"] == 1);
    BOOST_TEST(Run("fast-calendar bench --trace t --json") == 0);
    BOOST_TEST(OutAsJson()["loads"][0]["pending"] == 4);
}

BOOST_AUTO_TEST_CASE(TheTraceStaysOutOfTheProgramsFiles)
{
    BOOST_TEST(Run("fast-calendar profile --record t -- ailing --do=descriptors") == 0);
    BOOST_TEST(File("own.txt") == "mine");
    BOOST_TEST(Contains(out, "60,002 events"));
    BOOST_TEST(Run("fast-calendar bench --trace t") == 0);
}

BOOST_AUTO_TEST_CASE(QueuesOnThreadsAreAddedUp)
{
    BOOST_TEST(Run("fast-calendar profile --json p.json --record t -- threaded-engine") == 0);
    const nlohmann::json json = FileAsJson("p.json");
    uint64_t executed = 0;
    for (const auto& type : json["types"])
    {
        executed += type["executed"].get<uint64_t>();
    }
    BOOST_TEST((executed == std::stoull(out) && json["executed"] == executed));
    BOOST_TEST(Contains(out, "t was not written"));
}

BOOST_AUTO_TEST_SUITE_END()
