// SPDX-License-Identifier: GPL-2.0-only

#include "../../../utils/tool/profile/diagnosis.h"
#include "../../../utils/tool/support/event-name.h"
#include "../shell.h"

#include "ns3/event-impl.h"
#include "ns3/make-event.h"

using namespace ns3::fastcalendar;

namespace
{

struct Radio
{
    void Send(int /* bytes */)
    {
    }
};

void
Expire(double /* when */)
{
}

std::string
NameOf(ns3::EventImpl* event)
{
    const ns3::Ptr<ns3::EventImpl> owner(event, false);
    return ReadableEventName(typeid(*event).name());
}

std::string
NameOfALambda()
{
    return NameOf(ns3::MakeEvent([] {}));
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(Profiling, Shell)

BOOST_AUTO_TEST_CASE(CountsAreExact)
{
    BOOST_TEST(
        Run("fast-calendar profile --json p.json --pending-at 2500ms -- subject --do=heap-fault") ==
        0);
    BOOST_TEST(Contains(out, "1 2 3 4 6 7 \nThe event queue takes"));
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

BOOST_AUTO_TEST_CASE(HealthShowsOnlyACalendarThatWasSized)
{
    // Nearly all of its events are queued before the first one runs.
    Run("fast-calendar profile --json p.json -- fast-calendar-crowd --nodes=20000 --duration=2");
    const nlohmann::json calendar = FileAsJson("p.json")["calendar"];
    BOOST_TEST((calendar["buckets"] > 1 && calendar["widthSeconds"] < 1));
    Run("fast-calendar profile -- fast-calendar-mm1 --arrivals=10000");
    BOOST_TEST(Contains(out, "Calendar: none to show"));
}

BOOST_AUTO_TEST_CASE(WarningsNameTheCause)
{
    Run("fast-calendar profile -- subject --do=cancel");
    BOOST_TEST(Contains(out, "mostly cancelled events"));
    BOOST_TEST(Contains(out, "chiefly function()"));
    Run("fast-calendar profile -- subject --do=past");
    BOOST_TEST(Contains(out, "scheduled in the past (1 in all)"));

    Diagnosis diagnosis;
    diagnosis.findings = std::make_unique<Findings>();
    diagnosis.findings->profile.highestUid = UINT32_MAX / 10 * 9;
    Diagnose(diagnosis, 1);
    BOOST_TEST(Contains(diagnosis.warnings.at(0), "uids reached 90%"));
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
    for (const std::string option : {"--json no/p.json", "--plot no/p.png", "--record no/t",
                                     "--record .", "--pending-at soon"})
    {
        BOOST_TEST(Run("fast-calendar profile " + option + " -- subject") == 125);
        BOOST_TEST(err.find("count") == std::string::npos, "the program ran, despite " << option);
    }
    BOOST_TEST(Run("fast-calendar profile --json /dev/full -- subject") == 125);
    BOOST_TEST(Contains(err, "No space left"));
    BOOST_TEST(Run("echo old >t; trap '' XFSZ; ulimit -f 1700; fast-calendar profile --record t -- "
                   "fast-calendar-mm1 --arrivals=200000") == 125);
    BOOST_TEST(Contains(err, "cannot write the trace"));
    BOOST_TEST(File("t") == "old\n");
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

BOOST_AUTO_TEST_CASE(EventsHaveReadableNames)
{
    Radio radio;
    BOOST_TEST(NameOf(ns3::MakeEvent(&Radio::Send, &radio, 1)) == "Radio::*(int)");
    BOOST_TEST(NameOf(ns3::MakeEvent(&Expire, 1.0)) == "function(double)");
    BOOST_TEST(Contains(NameOfALambda(), "lambda"));
}

BOOST_AUTO_TEST_SUITE_END()
